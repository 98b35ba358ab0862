import { builtinOf, type DefinedCollation, definedCollationRecord } from '../collations.ts';
import type { ObjectKind } from './kind.ts';

export const collations: ObjectKind<DefinedCollation> = {
  record: definedCollationRecord,
  label: ({ name }) => `collation "${name}"`,
  key: ({ schema, name }) => `${schema}.${name}`,
  container: ({ schema }) => schema,
  owner: ({ owner }) => owner,
  meet: (existing, restored) => (builtinOf(existing.mark) === builtinOf(restored.mark) ? existing : undefined),
};
