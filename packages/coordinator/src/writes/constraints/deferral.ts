import { type Deferral, type Index, type Table, wholesOf } from '@colonnade/catalog';
import type { NameContext } from '../../session/contexts.ts';

type Deferrable = { readonly name: string; readonly deferral?: Deferral | undefined };

/** How SET CONSTRAINTS remembers one. */
export const constraintId = (table: Table, name: string): string => `${table.id}.${name}`;

/** Whether the constraint's check now waits for the commit. */
export function isDeferred(context: NameContext, table: Table, constraint: Deferrable | Index): boolean {
  if (!constraint.deferral) return false;
  const { all, named } = context.settings.deferred ?? {};
  const ids = [constraintId(table, constraint.name)];
  let whole = 'partOf' in constraint ? constraint.partOf : undefined;
  for (const parent of wholesOf(context.state, table).slice(1)) {
    if (whole === undefined || !('indexes' in parent)) break;
    ids.push(constraintId(parent, whole));
    whole = parent.indexes.find(({ name }) => name === whole)?.partOf;
  }
  const chosen = ids.map((id) => named?.[id]).find((choice) => choice !== undefined);
  return chosen ?? all ?? constraint.deferral === 'deferred';
}
