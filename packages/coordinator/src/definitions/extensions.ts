import { findType } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { WRAPPERS } from '@colonnade/sources';
import { requireAdmin, schemaForNew } from '../names/lookup.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { defineOpaque } from './types/new-type.ts';

/** Every PostgreSQL has `plpgsql`, so dumps name it. Its functions are refused one by one. */
const BUILT_IN = [...WRAPPERS.keys(), 'plpgsql', 'citext', 'unaccent'];

/** Of these there are only the types, which are opaque. */
const TYPES_OF = new Map([
  ['hstore', ['hstore']],
  ['ltree', ['ltree', 'lquery', 'ltxtquery']],
]);

export const isExtension = (name: string): boolean => BUILT_IN.includes(name) || TYPES_OF.has(name);

export async function createExtension(
  context: DefinitionContext,
  { name, schema: written }: StatementOf<'createExtension'>,
): Promise<Result> {
  requireAdmin(context, 'create an extension');
  const types = TYPES_OF.get(name);
  if (!isExtension(name))
    throw unsupported(`extension "${name}"`, {
      hint: `The extensions are ${[...BUILT_IN, ...TYPES_OF.keys()].join(', ')}.`,
    });
  for (const type of types ?? []) {
    const schema = await schemaForNew(context, { schema: written, name: type });
    if (findType(context.state, schema.id, type)?.type.kind !== 'opaque') await defineOpaque(context, schema, type);
  }
  if (types)
    context.notices.push(
      `the values of extension "${name}" are kept as text, and it has no functions or operators here`,
    );
  return { tag: 'CREATE EXTENSION' };
}
