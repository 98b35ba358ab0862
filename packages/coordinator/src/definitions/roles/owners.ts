// Giving an object of any kind to another role.
import { type CatalogObject, kindIn, type Listed, put, Rights, type Role, sequencesOwnedBy } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { requireRole } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import { ownedBy } from './grant-options.ts';

export function requireMembership({ rights }: NameContext, role: Role): Role {
  if (rights.isMemberOf(role.id)) return role;
  throw new ColonnadeError('42501', `must be member of role "${role.name}"`);
}

/** OWNER TO, by one who controls the object. Nobody but an admin can give a role what it could not have made. */
export function giveAway(context: DefinitionContext, listed: Listed, to: string): void {
  const role = requireRole(context, to);
  const kind = kindIn(listed.collection);
  if (kind.owner?.(listed.object) === role.id) return;
  requireMembership(context, role);
  const schema = context.state.schemas.get(kind.container?.(listed.object) ?? -1);
  if (schema && !context.rights.admin && !new Rights(context.authority, role).onSchema(schema, 'create'))
    throw new ColonnadeError('42501', `permission denied for schema ${schema.name}`);
  setOwner(context, listed, role);
}

/** A table's sequences go with it. */
export function setOwner(
  { state, transaction }: DefinitionContext,
  { collection, object }: Listed,
  { id: owner }: Role,
): void {
  const sequences = collection === 'tables' ? sequencesOwnedBy(state, object.id) : [];
  // What a subscription has begun as its old owner must not commit.
  const revised = 'revision' in object && { revision: object.revision + 1 };
  const granted = 'grants' in object && object.grants && { grants: ownedBy(owner, object.grants) };
  transaction.add([
    put(collection, { ...object, ...revised, ...granted, owner } as CatalogObject),
    ...sequences.map((sequence) => put('sequences', { ...sequence, owner, grants: ownedBy(owner, sequence.grants) })),
  ]);
}
