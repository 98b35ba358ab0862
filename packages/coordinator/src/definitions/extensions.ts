import { findType, put, schemasIn } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { WRAPPERS } from '@colonnade/sources';
import { requireAdmin, schemaForNew } from '../names/lookup.ts';
import { searchPath } from '../names/search-path.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { defineOpaque } from './types/new-type.ts';

/** Every PostgreSQL has `plpgsql`, so dumps name it. Its functions are refused one by one. */
const BUILT_IN = [...WRAPPERS.keys(), 'plpgsql', 'citext', 'unaccent', 'pg_stat_statements'];

/** Of these there are only the types, which are opaque. */
export const TYPES_OF = new Map([
  ['hstore', ['hstore']],
  ['ltree', ['ltree', 'lquery', 'ltxtquery']],
]);

export const EXTENSIONS: readonly string[] = [...BUILT_IN, ...TYPES_OF.keys()];

export const isExtension = (name: string): boolean => EXTENSIONS.includes(name);

export async function createExtension(
  context: DefinitionContext,
  { name, schema: written }: StatementOf<'createExtension'>,
): Promise<Result> {
  requireAdmin(context, 'create an extension');
  const types = TYPES_OF.get(name);
  if (!isExtension(name))
    throw unsupported(`extension "${name}"`, {
      hint: `The extensions are ${EXTENSIONS.join(', ')}.`,
    });
  for (const type of types ?? []) {
    const schema = await schemaForNew(context, { schema: written, name: type });
    if (findType(context.state, schema.id, type)?.type.kind !== 'opaque') await defineOpaque(context, schema, type);
  }
  record(context, name, written);
  if (types)
    context.notices.push(
      `the values of extension "${name}" are kept as text, and it has no functions or operators here`,
    );
  return { tag: 'CREATE EXTENSION' };
}

/** A built-in one works wherever it is put, so a schema that is missing is no error. */
function record(context: DefinitionContext, name: string, written: string | undefined): void {
  const schemas = schemasIn(context.state, context.database.id).filter(({ session }) => !session);
  if (name === 'plpgsql' || schemas.some(({ extensions }) => extensions?.includes(name))) return;
  const schema = schemas.find((other) => other.name === (written ?? searchPath(context)[0]?.name));
  if (schema)
    context.transaction.add([put('schemas', { ...schema, extensions: [...(schema.extensions ?? []), name] })]);
}
