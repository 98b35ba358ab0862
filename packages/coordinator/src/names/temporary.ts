// A session's temporary tables are in a schema of its own, which the leader drops once the session has ended.

import {
  type Action,
  findObject,
  findSchema,
  type Listed,
  labelOfObject,
  objectPutBy,
  put,
  requiredBy,
  type Schema,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { DefinitionContext, NameContext } from '../session/contexts.ts';
import { requireSession } from '../session/session.ts';

export const TEMPORARY_SCHEMA = 'pg_temp';

export function temporarySchema({
  state,
  database,
  session,
}: Pick<NameContext, 'state' | 'database' | 'session'>): Schema | undefined {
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

/** The end of a session drops its own objects and nothing else, so no other may need one of them. */
export function checkLasting(context: NameContext, actions: readonly Action[]): void {
  const defined = actions.flatMap(objectPutBy);
  const home = defined.length > 0 ? temporarySchema(context) : undefined;
  if (!home) return;
  const isTemporary = ({ object }: Listed): boolean => 'schema' in object && object.schema === home.id;
  for (const lasting of defined.filter((listed) => 'schema' in listed.object && !isTemporary(listed))) {
    const needed = requiredBy(lasting)
      .flatMap((id) => findObject(context.state, id) ?? [])
      .find(isTemporary);
    if (needed) throw unsupported(`the temporary ${labelOfObject(needed)} in the permanent ${labelOfObject(lasting)}`);
  }
}
