import { isDeepStrictEqual } from 'node:util';
import { PUBLIC_ROLE, put, type Routine } from '@colonnade/catalog';
import { ColonnadeError, hasCode, present } from '@colonnade/protocol';
import { setComment } from '../comments/feature.ts';
import { checkClauses, regrant } from '../definitions/roles/grant-options.ts';
import { giveAway } from '../definitions/roles/owners.ts';
import { dropWithDependents } from '../definitions/tables/drop-table.ts';
import { granteeNamed, missing, requireSchema, written } from '../names/lookup.ts';
import { requireExecute } from '../names/routines.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { schemaForRoutine, withTraits } from './create.ts';
import { alreadyExists, lookUpRoutine, namesakeOf, requireOwnRoutine, requireRoutine } from './lookup.ts';
import type { RoutineChange, RoutineName } from './statements.ts';

export async function alterRoutine(
  context: DefinitionContext,
  { routine: name, change }: StatementOf<'alterRoutine'>,
): Promise<Result> {
  const old = requireOwnRoutine(context, name);
  const done = { tag: `ALTER ${name.noun.toUpperCase()}` };
  if (change.kind === 'setOwner') {
    giveAway(context, { collection: 'routines', object: old }, change.to);
    return done;
  }
  const routine = await changed(context, old, change);
  const rival = namesakeOf(context, routine);
  if (rival && (rival.id !== old.id || change.kind === 'rename')) throw alreadyExists(routine);
  context.transaction.add([put('routines', routine)]);
  return done;
}

async function changed(context: DefinitionContext, old: Routine, change: RoutineChange): Promise<Routine> {
  if (change.kind === 'traits') {
    if (old.body.kind === 'aggregate') throw isAggregate(old);
    return withTraits(context, old, change.traits);
  }
  const home = present(context.state.schemas.get(old.schema)).name;
  const name = change.kind === 'rename' ? { schema: home, name: change.to } : { schema: change.to, name: old.name };
  return { ...old, schema: (await schemaForRoutine(context, name)).id, name: name.name };
}

const isAggregate = ({ name }: Routine): ColonnadeError =>
  new ColonnadeError('42809', `"${name}" is an aggregate function`);

export function dropRoutine(
  context: DefinitionContext,
  { noun, routines, ifExists, cascade }: StatementOf<'dropRoutine'>,
): Result {
  const doomed = routines.flatMap((name) => {
    if (ifExists && !exists(context, name)) return missing(context, true, '42883', `${noun} ${written(name.name)}`);
    const routine = requireOwnRoutine(context, name);
    if (noun === 'function' && routine.body.kind === 'aggregate') throw isAggregate(routine);
    return [[routine.id, { collection: 'routines', object: routine }] as const];
  });
  dropWithDependents(context, [...new Map(doomed).values()], cascade);
  return { tag: `DROP ${noun.toUpperCase()}` };
}

/** Neither does one that names a type which does not. */
function exists(context: DefinitionContext, name: RoutineName): boolean {
  try {
    return lookUpRoutine(context, name) !== undefined;
  } catch (error) {
    if (hasCode(error, '42704', '0A000')) return false;
    throw error;
  }
}

export async function commentOnRoutine(
  context: DefinitionContext,
  { routine, text }: StatementOf<'commentOnRoutine'>,
): Promise<Result> {
  await setComment(context, { on: requireOwnRoutine(context, routine).id }, text);
  return { tag: 'COMMENT' };
}

export function grantExecute(context: DefinitionContext, statement: StatementOf<'grantExecute'>): Result {
  const { revoke, routines, schemas, grantees } = statement;
  checkClauses(context, statement);
  const named = grantees.map((name) => ({ grantee: granteeNamed(context, name) }));
  const homes = schemas.map((name) => requireSchema(context, name).id);
  const all = [...context.state.routines.values()].filter(({ schema }) => homes.includes(schema));
  for (const routine of [...routines.map((name) => requireRoutine(context, name)), ...all]) {
    const { name, owner, grants: old = [{ grantee: PUBLIC_ROLE }] } = routine;
    const controls = context.rights.actsAs(owner);
    requireExecute(context, routine);
    const grants = regrant(context, { name, owner, controls, grants: old }, named, statement);
    if (controls || !isDeepStrictEqual(grants, old)) context.transaction.add([put('routines', { ...routine, grants })]);
  }
  return { tag: revoke ? 'REVOKE' : 'GRANT' };
}
