import { currentType, type DefinedType, definedTypeRecord, typesUnder } from '../defined-types.ts';
import { labelsOf } from '../types/enum/labels.ts';
import { type ObjectKind, rowTypeName } from './kind.ts';

export const types: ObjectKind<DefinedType> = {
  record: definedTypeRecord,
  label: ({ name }) => `type "${name}"`,
  key: ({ schema, name }) => `${schema}.${name}`,
  container: ({ schema }) => schema,
  owner: ({ owner }) => owner,
  needs: typesUnder,
  sharedNames: ({ schema, name }) => [rowTypeName(schema, name)],
  meet: (existing, restored) => (holdsValuesOf(existing, restored) ? existing : undefined),
  adapt: (defined, state) => (defined.domain ? { ...defined, type: currentType(defined.type, state.types) } : defined),
};

/** Whether rows that were stored under one definition mean the same under the other, and meet it. */
function holdsValuesOf(existing: DefinedType, restored: DefinedType): boolean {
  const [ours, theirs] = [existing.type, restored.type];
  if (existing.domain || restored.domain)
    return JSON.stringify([ours, existing.domain]) === JSON.stringify([theirs, restored.domain]);
  if (ours.kind !== 'enum' || theirs.kind !== 'enum') return ours.kind === theirs.kind;
  const keys = new Map(labelsOf(ours).map(({ label, key }) => [label, key]));
  return labelsOf(theirs).every(({ label, key }) => keys.get(label) === key);
}
