import { portableType, typeName } from '@colonnade/catalog';
import { ColonnadeError, present, quoteText } from '@colonnade/protocol';
import { render } from '../functions/definition.ts';
import { definitionOf } from '../functions/table.ts';
import { isCollatable } from '../functions/types/collation.ts';
import { formatValue } from '../functions/values/text.ts';
import { quoteIdentifier } from '../parse/names.ts';
import type { Call } from '../plan/expression.ts';
import { columnsOf } from '../plan/traverse.ts';
import { positional, type Source, type Syntax } from './syntax.ts';

function unprintable(what: string): ColonnadeError {
  return new ColonnadeError('XX000', `internal error: a remote cluster cannot be sent ${what}`);
}

export function tableSource(schema: string, name: string, columns: readonly string[], alias: string): Source {
  return {
    from: `${quoteIdentifier(schema)}.${quoteIdentifier(name)} AS ${alias}`,
    columns: columns.map((column) => `${alias}.${quoteIdentifier(column)}`),
  };
}

/** Public SQL, which the binder of a remote cluster reads back to the same types. */
export const COLONNADE_SYNTAX: Syntax = {
  dialect: 'colonnade',
  type: typeName,
  literal: ({ type, value }) => {
    if (typeof value === 'boolean' || (type.kind === 'integer' && typeof value === 'bigint' && value >= 0n)) {
      return String(value);
    }
    return `${value === null ? 'NULL' : quoteText(formatValue(value, type, 'UTC'))}::${typeName(type)}`;
  },
  call: (call) => render(definitionOf(call), call, 'colonnade'),
  bind: () => {
    throw unprintable('an argument twice');
  },
  aggregate: ({ name, local, withinGroup }) => {
    if (local) return undefined;
    // The grammar knows `grouping` only unquoted.
    const written = name === 'grouping' ? name : quoteIdentifier(name);
    return ({ args, over }) =>
      over(written, ...(name === 'count' && args.length === 0 ? ['*'] : withinGroup ? args.slice(0, -1) : args));
  },
  semiJoins: false,
  withinGroup: true,
  result: (sql, type) => `${sql}::${typeName(portableType(type))}`,
  input: (plan, _, { alias }) => {
    if (plan.kind !== 'scan' || plan.table.kind !== 'remote') throw unprintable('local rows');
    const { columns, remoteSchema, remoteName } = plan.table;
    const names = plan.sources.map((id) => present(columns.find((column) => column.id === id)).name);
    return tableSource(remoteSchema, remoteName, names, alias);
  },
  generate: (plan, { alias, expression }) => {
    const names = positional(columnsOf(plan).length);
    const sets = `ROWS FROM (${plan.calls.map(expression).join(', ')})${plan.ordinality ? ' WITH ORDINALITY' : ''}`;
    return { from: `${sets} AS ${alias}(${names.join(', ')})`, columns: names.map((name) => `${alias}.${name}`) };
  },
};

const ordersText = (call: Call): boolean =>
  (definitionOf(call).postgres === 'collated' || /^[<>]=? (any|all)$/.test(call.name)) &&
  call.args.some(({ type }) => isCollatable(type));

/** The other cluster's columns may have any collation, and a plan always means code-point order. */
export const CLUSTER_SYNTAX: Syntax = {
  ...COLONNADE_SYNTAX,
  ordered: (sql, type) => (isCollatable(type) ? `(${sql} COLLATE "C")` : sql),
  call(call) {
    const template = COLONNADE_SYNTAX.call(call);
    if (!template || !ordersText(call)) return template;
    return template.replace(/\$1(\*?)/, (_, rest) => `($1 COLLATE "C")${rest && call.args.length > 1 ? ', $2*' : ''}`);
  },
};
