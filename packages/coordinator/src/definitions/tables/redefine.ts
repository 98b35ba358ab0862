import { type Child, dataOf, hasSegments, put, type StoredTable, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindCheck, domainRules, type Expression, isNull, literal, not } from '@colonnade/sql';
import { requireColumn, subjectOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import { someStoredRow } from '../../queries/some-stored-row.ts';
import type { ReadContext, WriteContext } from '../../session/contexts.ts';
import { checkUnique, uniqueIndexes } from '../../writes/keys.ts';
import { asStored, fromStored } from '../foreign/foreign-tables.ts';
import { fillNewColumns } from './convert-rows.ts';

/** Changes a stored table's definition, or a foreign one's in the same way. */
export function reshaped(table: Child, change: (stored: StoredTable) => StoredTable): Child {
  return hasSegments(table) ? change(table) : fromStored(table, change(asStored(table)));
}

/** Puts a new definition in place, once the rows are found to meet it. A foreign table's are taken on trust. */
export async function redefine(context: WriteContext, old: Child, table: Child): Promise<void> {
  if (hasSegments(old) && hasSegments(table) && (await fillNewColumns(context, old, table))) return;
  context.transaction.add([put('tables', table)]);
  if (!hasSegments(old) || !hasSegments(table)) return;
  context.transaction.add([{ kind: 'constrain', table: table.id, checked: await checkRows(context, old, table) }]);
}

/** Checks the rows against whatever `table` demands and `old` did not. Gives true if there was any such demand. */
async function checkRows(context: ReadContext, old: StoredTable, table: StoredTable): Promise<boolean> {
  const required = table.columns.filter(
    ({ id, notNull }) => notNull && !old.columns.find((was) => was.id === id)?.notNull,
  );
  const checks = table.checks.filter(
    ({ name, notValid }) => !notValid && !old.checks.some((was) => was.name === name && !was.notValid),
  );
  const keys = uniqueIndexes(table).filter(({ name }) => !old.indexes.some((was) => was.name === name));
  const { segments } = dataOf(context.state, table.id);
  for (const index of segments.length > 0 ? keys : []) await checkUnique(context, table, index, segments, segments);
  for (const { name } of required) {
    if (await someStoredRow(context, table, (column) => isNull(column(name))))
      throw new ColonnadeError('23502', `column "${name}" of relation "${table.name}" contains null values`, {
        subject: subjectOf(context, table, { column: name }),
      });
  }
  for (const check of checks) {
    if (await someStoredRow(context, table, (column) => not(bindCheck(check, table, column, bindContext(context)))))
      throw new ColonnadeError(
        '23514',
        `check constraint "${check.name}" of relation "${table.name}" is violated by some row`,
        { subject: subjectOf(context, table, { constraint: check.name }) },
      );
  }
  const typed = table.columns.filter(({ id, domain }) => domain && !old.columns.some((was) => was.id === id));
  for (const column of typed) await checkInDomain(context, table, column);
  return required.length + checks.length + keys.length + typed.length > 0;
}

export async function checkInDomain(
  context: ReadContext,
  table: StoredTable,
  { name, domain }: TableColumn,
): Promise<void> {
  const rulesOn = (value: Expression): ReturnType<typeof domainRules> =>
    domainRules({ type: value.type, domain }, value, bindContext(context));
  const { type } = requireColumn(table, name);
  for (const [at, { sqlstate, message }] of rulesOn(literal(type, null)).entries()) {
    if (await someStoredRow(context, table, (column) => present(rulesOn(column(name))[at]).broken))
      throw new ColonnadeError(sqlstate, `column "${name}" of table "${table.name}" has a value that is not allowed`, {
        detail: `The ${message}.`,
      });
  }
}
