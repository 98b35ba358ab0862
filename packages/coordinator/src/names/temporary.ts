// A session's temporary tables are in a schema of its own, which the leader drops once the session has ended.

import { findSchema, put, type Schema } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { DefinitionContext, NameContext } from '../session/contexts.ts';
import { requireSession } from '../session/session.ts';

export const TEMPORARY_SCHEMA = 'pg_temp';

export function temporarySchema({ state, database, session }: NameContext): Schema | undefined {
  return session && findSchema(state, database.id, temporaryName(session.id));
}

export async function makeTemporarySchema(context: DefinitionContext): Promise<Schema> {
  if (!context.rights.onDatabase(context.database, 'temporary'))
    throw new ColonnadeError(
      '42501',
      `permission denied to create temporary tables in database "${context.database.name}"`,
    );
  const session = {
    node: context.node,
    id: requireSession(context.session, 'a temporary table').id,
  };
  const schema = {
    id: await context.newId(),
    database: context.database.id,
    name: temporaryName(session.id),
    owner: context.user.id,
    grants: [],
    session,
  };
  context.transaction.add([put('schemas', schema)]);
  return schema;
}

/** Nobody sees another session's. */
export function isVisible({ session }: NameContext, schema: Schema): boolean {
  return !schema.session || schema.session.id === session?.id;
}

export function temporaryName(session: string): string {
  return `${TEMPORARY_SCHEMA}_${session.replaceAll('-', '')}`;
}
