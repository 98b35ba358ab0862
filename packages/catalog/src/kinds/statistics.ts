// CREATE STATISTICS only tunes PostgreSQL. Its objects are kept for dumps, and the planner does not read them.
import { z } from 'zod';
import { columnsReadBy } from '../indexes.ts';
import { type Infer, number, objectId, text } from '../records/fields.ts';
import { keyPartRecord } from '../tables.ts';
import type { ObjectKind } from './kind.ts';

export const statisticsRecord = z.object({
  id: objectId,
  schema: objectId,
  name: text,
  owner: objectId,
  table: objectId,
  parts: z.array(keyPartRecord),
  /** None means all. */
  kinds: z.array(z.enum(['ndistinct', 'dependencies', 'mcv'])),
  target: number.optional(),
});
export type Statistics = Infer<typeof statisticsRecord>;

export const statistics: ObjectKind<Statistics> = {
  record: statisticsRecord,
  label: ({ name }) => `statistics object "${name}"`,
  key: ({ schema, name }) => `${schema}.${name}`,
  container: ({ schema }) => schema,
  owner: ({ owner }) => owner,
  needs: ({ parts }) => parts.flatMap(({ expression }) => expression?.types?.map(({ type }) => type) ?? []),
  partOf: ({ table }) => [table],
  fits({ table, parts }, { tables }): boolean {
    const columns = tables.get(table)?.columns;
    return !columns || columnsReadBy(parts).every((id) => columns.some((column) => column.id === id));
  },
};
