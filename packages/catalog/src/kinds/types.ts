import { currentType, type DefinedType, definedTypeRecord, typesUnder, withCurrentFields } from '../defined-types.ts';
import { labelsOf } from '../types/enum/labels.ts';
import { typeName } from '../types/registry.ts';
import type { RowType } from '../types/row/fields.ts';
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
  adapt: (defined, state) => ({
    ...defined,
    type: (defined.domain ? currentType : withCurrentFields)(defined.type, state.types),
  }),
};

/** Whether rows that were stored under one definition mean the same under the other, and meet it. */
function holdsValuesOf(existing: DefinedType, restored: DefinedType): boolean {
  const [ours, theirs] = [existing.type, restored.type];
  if (existing.domain || restored.domain)
    return JSON.stringify([ours, existing.domain]) === JSON.stringify([theirs, restored.domain]);
  if (ours.kind === 'row' && theirs.kind === 'row') return outline(ours) === outline(theirs);
  if (ours.kind !== 'enum' || theirs.kind !== 'enum') return ours.kind === theirs.kind;
  const keys = new Map(labelsOf(ours).map(({ label, key }) => [label, key]));
  return labelsOf(theirs).every(({ label, key }) => keys.get(label) === key);
}

/** The types of its fields are met by themselves. */
const outline = ({ parts = [] }: RowType): string =>
  JSON.stringify(
    parts.map(({ name, depth, type, domain }) => [name, depth, typeName(type).replace(/.*\./, ''), !domain]),
  );
