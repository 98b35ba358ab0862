// A function that knows case or classes has a twin for COLLATE "C", in which only ASCII has them.
// One that changes case has another, for the collations of locales.
import type { Call } from '../../plan/expression.ts';
import { type Definition, define, render, type Template } from '../definition.ts';
import { isCollatable } from '../types/collation.ts';

/**
 * Names the collation, as the other database's columns may have any. All explicit collations that meet must be one, and
 * order is asked for under "C", so that is what a result has.
 */
function under(collation: string, template: Template | undefined, call: Call, isSet: boolean): Template | undefined {
  const args = call.args.map(({ type }, at) =>
    isCollatable(type) ? `($${at + 1} COLLATE "${collation}")` : `$${at + 1}`,
  );
  const sql = template?.replace(/\$(\d)(\*?)/g, (_, at, rest) => args.slice(at - 1, rest ? undefined : at).join(', '));
  return sql && collation !== 'C' && isCollatable(call.type) && !isSet ? `(${sql} COLLATE "C")` : sql;
}

function sentUnder(collation: string, definition: Definition): Definition {
  const { postgresSql, returnsSet } = definition;
  return {
    ...definition,
    colonnade: (call) => under(collation, render(definition, call, 'colonnade'), call, returnsSet),
    ...(postgresSql && { postgresSql: (call: Call) => under(collation, postgresSql(call), call, returnsSet) }),
  };
}

/** No other database is sent it. */
function localeTwin({
  key,
  name,
  kernel,
  parameters,
  returns,
  returnsSet,
  takesNull,
  slow,
}: Definition): Definition | undefined {
  const own = String(kernel).replace('$1*', '$1');
  const language = own.includes('lambda') ? '@3' : `$${parameters.length + 1}`;
  const sql = own.replaceAll(/pg_(lower|upper|initcap)\(/g, (_, change) => `pg_locale_${change}(${language}, `);
  if (sql === own) return undefined;
  const signature = define(`${name}(any...): any`, { internal: true, takesNull, slow, kernel: sql });
  return { ...signature, key: `${key} in a locale`, name: `locale ${name}`, returns, returnsSet };
}

/** What the definition says of foreign servers is true of the twin. Unicode is asked only of a PostgreSQL that has it. */
export function withAsciiTwin(definition: Definition): Definition[] {
  if (definition.expand) return [definition];
  const { key, name, kernel, postgres } = definition;
  const asciiKey = `${key} in C`;
  const twin: Definition = {
    ...sentUnder('C', definition),
    key: asciiKey,
    name: `ascii ${name}`,
    internal: true,
    kernel: String(kernel).replaceAll(/pg_(?=lower|upper|initcap|regexp)/g, 'pg_ascii_'),
  };
  const local = localeTwin(definition);
  return [
    ...(local ? [local] : []),
    {
      ...sentUnder('C.utf8', definition),
      asciiKey,
      localeKey: local?.key,
      postgres: postgres && 'unicode',
      clickhouse: undefined,
    },
    twin,
  ];
}
