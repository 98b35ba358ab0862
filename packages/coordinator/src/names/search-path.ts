// Which schemas a name without one is looked for in, as in PostgreSQL.

import { findSchema, type Schema } from '@colonnade/catalog';
import type { NameContext } from '../session/contexts.ts';
import { isVisible, TEMPORARY_SCHEMA, temporaryName, temporarySchema } from './temporary.ts';

export const SYSTEM_SCHEMA = 'sys';
export const CATALOG_SCHEMA = 'pg_catalog';
export const INFORMATION_SCHEMA = 'information_schema';
export const SYSTEM_SCHEMAS = [CATALOG_SCHEMA, INFORMATION_SCHEMA, SYSTEM_SCHEMA];

export interface PathEntry {
  readonly name: string;
  /** Absent for a system schema, and for the session's own until its first temporary table. */
  readonly schema?: Schema | undefined;
}

/** The setting, as it was written. */
export function searchPathNames({ settings, user }: NameContext): readonly string[] {
  return settings.searchPath ?? [...new Set([user.defaultSchema ?? '$user', 'public'])];
}

/** Those of its schemas that exist and may be used. New tables go in the first. */
export function searchPath(context: NameContext): PathEntry[] {
  const entries = searchPathNames(context).flatMap((name) => entryOf(context, name) ?? []);
  // The session's schema is made only if it is the one to create in.
  return once(entries.filter(({ name, schema }, at) => schema || at === 0 || SYSTEM_SCHEMAS.includes(name)));
}

/** The session's schema and `pg_catalog` come first, unless the path has a place for them. */
export function lookupPath(context: NameContext): PathEntry[] {
  const path = searchPath(context);
  const temporary = temporarySchema(context);
  const implied = [...(temporary ? [{ name: temporary.name, schema: temporary }] : []), { name: CATALOG_SCHEMA }];
  return [...implied.filter(({ name }) => !path.some((entry) => entry.name === name)), ...path];
}

export function systemPath(context: NameContext): string[] {
  return lookupPath(context).flatMap(({ name }) => (SYSTEM_SCHEMAS.includes(name) ? name : []));
}

export function withSearchPath<Context extends NameContext>(
  context: Context,
  path: readonly string[] | undefined,
): Context {
  return path ? Object.create(context, { settings: { value: { ...context.settings, searchPath: path } } }) : context;
}

function entryOf(context: NameContext, name: string): PathEntry | undefined {
  const { state, database, session, actor, rights } = context;
  if (SYSTEM_SCHEMAS.includes(name)) return { name };
  if (name === TEMPORARY_SCHEMA)
    return session && { name: temporaryName(session.id), schema: temporarySchema(context) };
  const schema = findSchema(state, database.id, name === '$user' ? actor.name : name);
  if (!schema || !isVisible(context, schema)) return undefined;
  const isUsable = schema.session || rights.onSchema(schema, 'usage') || rights.onSchema(schema, 'create');
  return isUsable ? { name: schema.name, schema } : undefined;
}

function once(entries: readonly PathEntry[]): PathEntry[] {
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()];
}
