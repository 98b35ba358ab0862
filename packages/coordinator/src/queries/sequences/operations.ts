// Calls of the sequence functions whose arguments are known.
import {
  type Draw,
  FIRST_USER_OID,
  familyOf,
  findObject,
  lastDrawn,
  type Privilege,
  type Sequence,
  type Value,
} from '@colonnade/catalog';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import { type EffectCall, parseTableName, type SequenceCall } from '@colonnade/sql';
import { schemaOf } from '../../names/lookup.ts';
import { requireSequence, sequenceDenied } from '../../names/sequences.ts';
import { isVisible } from '../../names/temporary.ts';
import type { NameContext, ReadContext } from '../../session/contexts.ts';
import { makeProcessCall } from '../processes/calls.ts';
import { type Move, makeMoves } from './moves.ts';
import { checkAmongSteps, sessionValues } from './session-values.ts';

type Name = SequenceCall['name'];

/** Undefined for a call that gives NULL. */
export type Operation =
  Move | { readonly read: Sequence | 'any' } | { readonly ofProcess: readonly Value[] } | undefined;

type Done = { value: Value; draw?: Draw };

const NEEDED: Readonly<Record<Name, readonly Privilege[]>> = {
  nextval: ['usage', 'update'],
  'default nextval': ['usage', 'update'],
  'identity nextval': [],
  setval: ['update'],
  currval: ['usage', 'select'],
  lastval: ['usage', 'select'],
};

export const advances = (name: EffectCall['name']): boolean => name.endsWith('nextval');

/** The arguments are values, or their texts. */
export function operationOf(context: ReadContext, name: EffectCall['name'], args: readonly Value[]): Operation {
  if (name === 'process call') return { ofProcess: args };
  if (args.includes(null)) return undefined;
  if (name === 'lastval') return { read: 'any' };
  const sequence = sequenceNamed(context, String(args[0]));
  checkAllowed(context, name, sequence);
  if (name === 'currval') return { read: sequence };
  const { session, settings } = context;
  if ((session?.block?.readOnly ?? settings.readOnly) && !schemaOf(context, sequence).session)
    throw new ColonnadeError(
      '25006',
      `cannot execute ${advances(name) ? 'nextval' : name}() in a read-only transaction`,
    );
  if (advances(name)) return { sequence, count: 1n };
  return { sequence, to: { last: String(args[1]), called: String(args[2]).startsWith('t') } };
}

/** Carries them out in order. For a `nextval` of many values, it gives them all. */
export async function carryOut(context: ReadContext, operations: readonly Operation[]): Promise<Done[]> {
  const moves = operations.filter((operation) => operation !== undefined && 'sequence' in operation);
  const isOften = (same: readonly Move[]): boolean =>
    same.length > 1 || same.some((move) => 'count' in move && move.count > 1n);
  checkAmongSteps(context, {
    read: [...new Set(operations.flatMap((operation) => (operation && 'read' in operation ? [operation.read] : [])))],
    movedOften: [...groupBy(moves, ({ sequence }) => sequence)].flatMap(([sequence, same]) =>
      isOften(same) ? sequence : [],
    ),
  });
  const { draws, failure } = await makeMoves(context, moves);
  const values = sessionValues(context);
  let made = 0;
  const resultOf = (operation: Exclude<Operation, { ofProcess: unknown }>): Done => {
    if (!operation) return { value: null };
    if ('read' in operation) return { value: currentValue(context, operation.read) };
    if (made === draws.length) throw present(failure);
    const draw = draws[made++];
    const value = 'to' in operation ? BigInt(operation.to.last) : lastDrawn(present(draw));
    if (!('to' in operation) || operation.to.called) values.current.set(operation.sequence.id, value);
    if (draw) values.last = operation.sequence.id;
    return { value, draw };
  };
  const done: Done[] = [];
  for (const operation of operations) {
    if (operation && 'ofProcess' in operation)
      done.push({ value: await makeProcessCall(context, operation.ofProcess) });
    else done.push(resultOf(operation));
  }
  return done;
}

function currentValue(context: ReadContext, read: Sequence | 'any'): bigint {
  const { current, last = -1 } = sessionValues(context);
  const sequence = read === 'any' ? context.state.sequences.get(last) : read;
  if (sequence && read === 'any') checkAllowed(context, 'lastval', sequence);
  const value = sequence && current.get(sequence.id);
  if (value !== undefined) return value;
  const what = read === 'any' ? 'lastval' : `currval of sequence "${read.name}"`;
  throw new ColonnadeError('55000', `${what} is not yet defined in this session`);
}

function sequenceNamed(context: NameContext, text: string): Sequence {
  if (!/^-?\d+$/.test(text)) return requireSequence(context, parseTableName(text));
  const id = Number(text) - FIRST_USER_OID;
  const sequence = context.state.sequences.get(id);
  const schema = sequence && schemaOf(context, sequence);
  if (sequence && schema?.database === context.database.id && isVisible(context, schema)) return sequence;
  if (findObject(context.state, id)?.collection === 'tables')
    throw new ColonnadeError('42809', `the relation with OID ${text} is not a sequence`);
  throw new ColonnadeError('42P01', `there is no sequence with OID ${text}`);
}

/** Whoever may write a serial column may take its default, as in version 0.1.0. */
function checkAllowed({ state, rights }: NameContext, name: Name, sequence: Sequence): void {
  const needed = NEEDED[name];
  if (needed.length === 0 || needed.some((privilege) => rights.onSequence(sequence, privilege))) return;
  const owner = name === 'default nextval' ? state.tables.get(sequence.ownedBy?.table ?? -1) : undefined;
  const users = owner ? familyOf(state, owner) : [];
  if (!users.some((table) => rights.onSomeColumn(table, 'insert') || rights.onSomeColumn(table, 'update')))
    throw sequenceDenied(sequence);
}
