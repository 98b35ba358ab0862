// An imported column needs a type here that compares as its server's does.
import {
  type DefinedType,
  findType,
  labelsOf,
  type RowField,
  rowType,
  type ScalarType,
  type Schema,
  type SqlType,
  sameType,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { FoundColumn } from '@colonnade/sources';
import { lookUpType } from '../../names/types.ts';
import type { DefinitionContext } from '../../session/contexts.ts';
import { defineComposite, defineEnum, defineOpaque } from '../types/new-type.ts';

type Definition = NonNullable<FoundColumn['definition']>;

/** Makes it in `schema`, unless that or the search path has it. Undefined if the column can only be read as text. */
export async function importedType(
  context: DefinitionContext,
  schema: Schema,
  { type, definition }: Pick<FoundColumn, 'type' | 'definition'>,
): Promise<SqlType | undefined> {
  if (type || !definition) return type;
  const element =
    definition.name === 'citext' && !definition.labels && !definition.fields
      ? ({ kind: 'citext' } as const)
      : await definedAs(context, schema, definition);
  return definition.array ? { kind: 'array', element } : element;
}

async function definedAs(
  context: DefinitionContext,
  schema: Schema,
  { name, labels, fields: theirs }: Definition,
): Promise<ScalarType> {
  const fields: RowField[] = [];
  for (const field of theirs ?? [])
    fields.push({ name: field.name, type: present(await importedType(context, schema, field)) });
  const fits = (known: DefinedType | undefined): boolean => {
    if (!known || known.domain) return false;
    if (known.type.kind === 'row' || theirs)
      return known.type.kind === 'row' && theirs !== undefined && sameType(known.type, rowType(fields, known.type));
    if (known.type.kind !== 'enum') return !labels;
    return JSON.stringify(labelsOf(known.type).map(({ label }) => label)) === JSON.stringify(labels);
  };
  const own = findType(context.state, schema.id, name);
  const known = [own, lookUpType(context, { name })].find(fits);
  if (known) return known.type as ScalarType;
  if (own) {
    throw new ColonnadeError('42804', `type "${schema.name}.${name}" differs from the server's type of that name`, {
      hint: 'Give it the same labels or attributes with ALTER TYPE, or import into another schema.',
    });
  }
  context.notices.push(
    `${labels ? 'enum' : theirs ? 'composite type' : 'opaque type'} "${name}" has been created in schema "${schema.name}"`,
  );
  if (theirs) return (await defineComposite(context, schema, name, fields)).type as ScalarType;
  const made = await (labels ? defineEnum(context, schema, name, labels) : defineOpaque(context, schema, name));
  return made.type as ScalarType;
}
