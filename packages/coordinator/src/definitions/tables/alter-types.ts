// ALTER COLUMN … TYPE.

import {
  type Child,
  familyOf,
  hasSegments,
  isWhole,
  type SqlType,
  sameType,
  type TableColumn,
  typeName,
  UNKNOWN,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  assign,
  bindTableExpression,
  type Column,
  canCoerce,
  collationOf,
  type Expression,
  quoteIfNeeded,
  type TypeChange,
} from '@colonnade/sql';
import { requireColumn, requireControl, schemaOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import { withType } from '../../names/types.ts';
import type { BindingContext, WriteContext } from '../../session/contexts.ts';
import { convertRows } from './convert-rows.ts';
import { redefine, reshaped } from './redefine.ts';
import { checkRetypable, retyped } from './retyped.ts';

export async function alterTypes(context: WriteContext, top: Child, written: readonly TypeChange[]): Promise<void> {
  const changes = written.map((change) => withType(context, change));
  const converted = (change: TypeChange, old: (name: string) => Column): Expression =>
    convertedValue(context, top, change, old);
  const columns = new Map(top.columns.map(({ name, type }) => [name, context.newColumn(name, type)]));
  const rewritten = changes.filter((change) => {
    const old = requireColumn(top, change.name);
    return !keepsValues(
      old,
      change,
      converted(change, (name) => present(columns.get(name))),
    );
  });
  for (const old of familyOf(context.state, top) as Child[]) {
    requireControl(context, old);
    for (const change of changes) checkRetypable(context, old, change);
    const table = reshaped(old, (stored) => retyped(context, stored, changes));
    if (rewritten.length === 0 || !hasSegments(old) || !hasSegments(table)) {
      await redefine(context, old, table);
      continue;
    }
    const ids = changes.map(({ name }) => requireColumn(table, name).id);
    await convertRows(context, old, table, ids, ({ name }, was) =>
      converted(present(changes.find((change) => change.name === name)), was),
    );
  }
}

/** USING is written over the table that the statement names. Its children have all those columns. */
function convertedValue(
  context: BindingContext,
  table: Child,
  change: TypeChange,
  old: (name: string) => Column,
): Expression {
  const { name, type, using } = change;
  const binding = bindContext(context);
  const columns = table.columns.map((column) => ({ name: column.name, column: old(column.name) }));
  const named = { schema: schemaOf(context, table).name, name: table.name };
  const value =
    using === undefined ? old(name) : bindTableExpression(using, columns, UNKNOWN, binding, named).expression;
  if (canCoerce(value.type, type, 'assignment')) return assign(value, { ...requireColumn(table, name), type }, binding);
  const what = using === undefined ? 'column' : 'result of USING clause for column';
  throw new ColonnadeError('42804', `${what} "${name}" cannot be cast automatically to type ${typeName(type)}`, {
    hint: `You might need to specify "USING ${quoteIfNeeded(name)}::${typeName(type)}".`,
  });
}

/** Whether the stored bytes are the new values already, and still meet all that they met. */
function keepsValues(old: TableColumn, { type, domain }: TypeChange, value: Expression): boolean {
  const isItself = (term: Expression): boolean =>
    term.kind === 'call'
      ? ['cast', 'fit length'].includes(term.name) && holdsAlike(old.type, term.type) && term.args.every(isItself)
      : term.kind === 'column' && term.name === old.name;
  const sameRules = collationOf(old.type) === collationOf(type) && (domain === undefined || domain === old.domain);
  return sameRules && holdsAlike(old.type, type) && isItself(value);
}

function holdsAlike(from: SqlType, to: SqlType): boolean {
  if (sameType(from, to)) return true;
  if (from.domain ?? to.domain) return false;
  const limit = (type: SqlType): number =>
    ('length' in type ? type.length : 'precision' in type ? type.precision : undefined) ?? Number.POSITIVE_INFINITY;
  const isText = ({ kind }: SqlType): boolean => kind === 'text' || kind === 'varchar';
  const isTime = from.kind === to.kind && ['time', 'timestamp', 'timestamptz'].includes(from.kind);
  const isExact =
    from.kind === 'decimal' && to.kind === 'decimal' && from.scale === to.scale && isWhole(from) === isWhole(to);
  return ((isText(from) && isText(to)) || isTime || isExact) && limit(from) <= limit(to);
}
