// An object's grants after a GRANT or a REVOKE. One who is not its owner passes on only what it has WITH GRANT OPTION.
import { type Catalog, type Grant, inheritedRoles, PUBLIC_ROLE, roleWithId } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { GrantClauses } from '@colonnade/sql';
import { requireRole } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';

/** A function has one privilege, which its grants do not name. */
type Held = Pick<Grant, 'grantee'> & Partial<Grant>;

export interface Granted<G extends Held> {
  readonly name: string;
  readonly owner: number | undefined;
  /** Whether the user grants as its owner. */
  readonly controls: boolean;
  readonly grants: readonly G[];
}

const covers = (held: Held, wanted: Held): boolean =>
  held.privilege === wanted.privilege && (held.column === undefined || held.column === wanted.column);

const keyOf = ({ grantee, privilege, column, grantor }: Held): string => [grantee, privilege, column, grantor].join();

export function checkClauses(context: NameContext, { revoke, option, grantees, grantor }: GrantClauses): void {
  if (grantor !== undefined && requireRole(context, grantor).id !== context.actor.id)
    throw unsupported('GRANTED BY another role than the current one');
  if (option && !revoke && grantees.includes('public'))
    throw new ColonnadeError('0LP01', 'grant options can only be granted to roles');
}

/** Under a new owner, what that role had passed on comes from the owner. */
export function ownedBy<G extends Held>(owner: number | undefined, grants: readonly G[]): G[] {
  return grants.map((grant) => (grant.grantor === owner ? { ...grant, grantor: undefined } : grant));
}

export function regrant<G extends Held>(
  context: DefinitionContext,
  object: Granted<G>,
  named: readonly G[],
  { revoke, option, cascade }: GrantClauses,
): G[] {
  const old = ownedBy(object.owner, object.grants);
  const wanted = object.controls ? named : passedOn(context, old, named);
  if (wanted.length < named.length) {
    const which = wanted.length === 0 ? 'no' : 'not all';
    context.notices.push(`${which} privileges ${revoke ? 'could be revoked' : 'were granted'} for "${object.name}"`);
  }
  if (!revoke) {
    if (option) checkNoCircle(context.state, object.owner, old, wanted);
    return withGrants(old, wanted, option);
  }
  const isNamed = (held: G): boolean =>
    wanted.some((one) => one.grantee === held.grantee && one.grantor === held.grantor && covers(one, held));
  const left = old.flatMap((held) => (!isNamed(held) ? held : option ? { ...held, grantable: undefined } : []));
  const kept = supportedGrants(context.state, object.owner, left);
  if (cascade || kept.length === left.length) return kept;
  throw new ColonnadeError('2BP01', 'dependent privileges exist', { hint: 'Use CASCADE to revoke them too.' });
}

/** As in PostgreSQL, they are all given as the one of the user's roles that may give the most of them. */
function passedOn<G extends Held>({ authority, actor }: NameContext, grants: readonly G[], named: readonly G[]): G[] {
  const choices = [...inheritedRoles(authority, actor)].map((grantor) =>
    named
      .filter((one) => grants.some((held) => held.grantee === grantor && held.grantable && covers(held, one)))
      .map((one) => ({ ...one, grantor })),
  );
  return choices.reduce((best, choice) => (choice.length > best.length ? choice : best));
}

function withGrants<G extends Held>(old: readonly G[], added: readonly G[], option: boolean): G[] {
  const all = new Map<string, G>();
  for (const one of [...old, ...added.map((own) => (option ? { ...own, grantable: true } : own))])
    if (one.grantable || !all.has(keyOf(one))) all.set(keyOf(one), one);
  return [...all.values()];
}

/** Those that the owner has given, or that rest on a chain of grant options from it. */
export function supportedGrants<G extends Held>(
  catalog: Catalog,
  owner: number | undefined,
  grants: readonly G[],
): G[] {
  const kept = new Set(grants.filter(({ grantor }) => grantor === undefined));
  const isSupported = (grant: G): boolean => {
    const grantor = roleWithId(catalog, grant.grantor ?? PUBLIC_ROLE);
    const roles: ReadonlySet<number | undefined> = grantor ? inheritedRoles(catalog, grantor) : new Set();
    return (
      roles.has(owner) || [...kept].some((held) => held.grantable && roles.has(held.grantee) && covers(held, grant))
    );
  };
  for (let known = -1; known < kept.size; ) {
    known = kept.size;
    for (const grant of grants) if (!kept.has(grant) && isSupported(grant)) kept.add(grant);
  }
  return grants.filter((grant) => kept.has(grant));
}

function checkNoCircle(
  catalog: Catalog,
  owner: number | undefined,
  old: readonly Held[],
  added: readonly Held[],
): void {
  for (const one of added.filter(({ grantor }) => grantor !== undefined)) {
    const others = old.filter(({ grantee }) => grantee !== one.grantee);
    if (!supportedGrants(catalog, owner, [...others, one]).includes(one))
      throw new ColonnadeError('0LP01', 'grant options cannot be granted back to your own grantor');
  }
}
