// In SQL that the catalog keeps, `'now'` and its kin mean the moment at which it was written.

import { type SqlType, UNKNOWN } from '@colonnade/catalog';
import { present, quoteText, unsupported } from '@colonnade/protocol';
import type { Environment } from '../functions/environment.ts';
import { coerce, elementOf, formatValue, literal } from '../functions/index.ts';
import { categoryOf } from '../functions/types/categories.ts';
import type { BindContext } from './context.ts';
import { constantOf } from './terms.ts';

const MOMENT = /\b(?:now|today|tomorrow|yesterday)\b/gi;
const STRING = /^(?:e?'[^']*'|(\$\w*\$).*?\1)/is;

/** Gives `sql` with the values of those constants in their place. `bind` binds it, or a text that ends with it. */
export function freezeMoments(sql: string, context: BindContext, bind: (context: BindContext) => unknown): string {
  if (!sql.match(MOMENT)) return sql;
  const found = new Map<number, { value: string; type: SqlType }>();
  bind({
    ...context,
    onStringTyped(value, type, text, location) {
      const isMoment = categoryOf(elementOf(type)) === 'D' && value.match(MOMENT);
      if (!isMoment || !text.endsWith(sql)) return;
      found.set(sql.length - Buffer.from(text).subarray(location).toString().length, { value, type });
    },
  });
  return [...found]
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, { value, type }]) => {
      const written = STRING.exec(text.slice(start))?.[0];
      if (!written?.includes(value)) throw unsupported(`"${value}" with escapes or in pieces, in a definition,`);
      const freeze = (item: string): string =>
        item.match(MOMENT) ? momentText(item, elementOf(type), context.environment) : item;
      const frozen = type.kind === 'array' ? value.replace(/[^{},"]+/g, freeze) : freeze(value);
      return text.slice(0, start) + quoteText(frozen) + text.slice(start + written.length);
    }, sql);
}

function momentText(written: string, type: SqlType, environment: Environment): string {
  const moment = coerce(literal(UNKNOWN, written), type, 'explicit', environment);
  return formatValue(present(constantOf(moment)?.value), type, 'UTC');
}
