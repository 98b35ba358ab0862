import { drop, put, type Table, usersOf } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { StatementContext } from '../context.ts';
import { labelOf, lookUpTable, requireControl, written } from '../names/lookup.ts';
import type { Result, StatementOf } from './result.ts';

export function dropTable(
  context: StatementContext,
  { view, tables: names, ifExists, cascade }: StatementOf<'dropTable'>,
): Result {
  const kind = view ? 'view' : 'table';
  const tables = names.flatMap((name) => {
    const table = lookUpTable(context, name);
    if (!table) return missing(context, ifExists, '42P01', `${kind} "${written(name)}"`);
    if ((table.kind === 'view') !== view) {
      throw new ColonnadeError('42809', `"${table.name}" is not a ${kind}`, {
        hint: `Use DROP ${view ? 'TABLE' : 'VIEW'}.`,
      });
    }
    requireControl(context, table);
    return [table];
  });
  dropTables(context, tables, cascade);
  return { tag: `DROP ${kind.toUpperCase()}` };
}

/** For something to be dropped that is not there: a notice under IF EXISTS, and otherwise an error. */
export function missing(context: StatementContext, ifExists: boolean, code: string, what: string): [] {
  if (!ifExists) throw new ColonnadeError(code, `${what} does not exist`);
  context.notices.push(`${what} does not exist, skipping`);
  return [];
}

/** CASCADE also drops the views that name a table, and takes it out of its parents. */
export function dropTables(context: StatementContext, tables: readonly Table[], cascade: boolean): void {
  const doomed = new Map(tables.map((table) => [table.id, table]));
  for (const table of doomed.values()) {
    for (const user of usersOf(context.state, table.id).filter(({ id }) => !doomed.has(id))) {
      if (!cascade) throw dependedOn(table, user);
      if (user.kind === 'view') {
        doomed.set(user.id, user);
        context.notices.push(`drop cascades to ${labelOf(user)}`);
      } else if ('members' in user) {
        context.transaction.add([
          put('tables', { ...user, members: user.members.filter((member) => member.table !== table.id) }),
        ]);
        context.notices.push(`${labelOf(user)} loses its member "${table.name}"`);
      }
    }
  }
  context.transaction.add([...doomed.keys()].map((id) => drop('tables', id)));
}

function dependedOn(table: Table, user: Table): ColonnadeError {
  const first = user.kind === 'view' ? 'Drop the view first' : 'Take it out first with ALTER TABLE … DROP TABLE';
  return new ColonnadeError('2BP01', `cannot drop ${labelOf(table)} because ${labelOf(user)} depends on it`, {
    hint: `${first}, or use DROP … CASCADE.`,
  });
}
