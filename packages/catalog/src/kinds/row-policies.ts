import { z } from 'zod';
import { flag, type Infer, objectId, text } from '../records/fields.ts';
import { type StoredQuery, storedQueryRecord } from '../tables.ts';
import type { ObjectKind } from './kind.ts';

export const rowPolicyRecord = z.object({
  id: objectId,
  table: objectId,
  name: text,
  command: z.enum(['all', 'select', 'insert', 'update', 'delete']),
  restrictive: flag,
  /** Roles' ids, or only PUBLIC_ROLE. */
  roles: z.array(objectId),
  /** USING and WITH CHECK, each as `SELECT FROM table WHERE (condition)`. */
  using: storedQueryRecord.optional(),
  check: storedQueryRecord.optional(),
});
export type RowPolicy = Infer<typeof rowPolicyRecord>;

export const policyQueries = ({ using, check }: RowPolicy): StoredQuery[] =>
  [using, check].filter((query) => query !== undefined);

export const rowPolicies: ObjectKind<RowPolicy> = {
  record: rowPolicyRecord,
  label: ({ name }) => `policy "${name}"`,
  key: ({ table, name }) => `${table}.${name}`,
  partOf: ({ table }) => [table],
  needs: (policy) =>
    policyQueries(policy).flatMap(({ uses, types = [] }) => [
      ...uses.map(({ table }) => table).filter((id) => id !== policy.table),
      ...types.map(({ type }) => type),
    ]),
};

type Policies = { readonly rowPolicies: ReadonlyMap<number, RowPolicy> };

export function policiesOf({ rowPolicies: all }: Policies, table: number): RowPolicy[] {
  return [...all.values()].filter((policy) => policy.table === table);
}
