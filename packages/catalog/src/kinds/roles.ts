import { type Role, roleRecord } from '../cluster.ts';
import type { ObjectKind } from './kind.ts';

export const roles: ObjectKind<Role> = {
  record: roleRecord,
  label: ({ name }) => `role "${name}"`,
  key: ({ name }) => name,
  // Any other namesake may be another person, who must not get this one's privileges.
  meet: (existing, { verifier }) =>
    existing.admin || existing.verifier?.storedKey === verifier?.storedKey ? existing : undefined,
};
