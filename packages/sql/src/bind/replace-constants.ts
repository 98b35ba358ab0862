import type { SqlType } from '@colonnade/catalog';
import { quoteText, unsupported } from '@colonnade/protocol';
import type { BindContext } from './context.ts';

const STRING = /^(?:e?'(?:[^']|'')*'|(\$\w*\$).*?\1)/is;

/**
 * Gives `sql` with other quoted constants, where `replacement` has one for a constant and the type that it is read as.
 * `bind` binds it, or a text that ends with it.
 */
export function replaceConstants(
  sql: string,
  context: BindContext,
  bind: (context: BindContext) => unknown,
  replacement: (value: string, type: SqlType) => string | undefined,
): string {
  const found = new Map<number, { value: string; type: SqlType }[]>();
  bind({
    ...context,
    onStringTyped(value, type, text, location) {
      if (!text.endsWith(sql)) return;
      const start = sql.length - Buffer.from(text).subarray(location).toString().length;
      if (start >= 0) found.set(start, [...(found.get(start) ?? []), { value, type }]);
    },
  });
  return [...found]
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, readings]) => {
      const value = readings[0]?.value ?? '';
      const replaced = readings.map(({ type }) => replacement(value, type)).findLast((other) => other !== undefined);
      if (replaced === undefined) return text;
      const written = STRING.exec(text.slice(start))?.[0];
      if (!written || ![value, value.replaceAll("'", "''")].some((form) => written.includes(form)))
        throw unsupported(`"${value}" with escapes or in pieces, in a definition,`);
      return text.slice(0, start) + quoteText(replaced) + text.slice(start + written.length);
    }, sql);
}
