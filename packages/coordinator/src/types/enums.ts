import { type DefinedType, type EnumType, keyBetween, labelsOf, packLabels } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { duplicate } from '../definitions/foreign/servers.ts';
import { checkLabels, defineEnum } from '../definitions/types/new-type.ts';
import { schemaForNew } from '../names/lookup.ts';
import { requireOwnType } from '../names/types.ts';
import type { DefinitionContext, WriteContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { redefineType } from './alter-type.ts';
import { relabelDefinitions } from './relabel.ts';
import type { EnumChange } from './statements.ts';

export async function createEnum(
  context: DefinitionContext,
  { name, labels }: StatementOf<'createEnum'>,
): Promise<Result> {
  await defineEnum(context, await schemaForNew(context, name), name.name, labels);
  return { tag: 'CREATE TYPE' };
}

export function alterEnum(context: WriteContext, { name, change }: StatementOf<'alterEnum'>): Result {
  const defined = requireOwnType(context, name);
  const { type } = defined;
  if (type.kind !== 'enum' || defined.domain) throw new ColonnadeError('42809', `${defined.name} is not an enum`);
  if (change.kind === 'addValue') addValue(context, defined, type, change);
  else renameValue(context, defined, type, change);
  return { tag: 'ALTER TYPE' };
}

function positionOf(type: EnumType, label: string): number {
  const position = labelsOf(type).findIndex((known) => known.label === label);
  if (position >= 0) return position;
  throw new ColonnadeError('22023', `"${label}" is not an existing enum label`);
}

function addValue(
  context: DefinitionContext,
  defined: DefinedType,
  type: EnumType,
  { label, neighbour, after, ifNotExists }: EnumChange & { kind: 'addValue' },
): void {
  const old = labelsOf(type);
  if (old.some((known) => known.label === label)) return void duplicate(context, ifNotExists, `enum label "${label}"`);
  checkLabels([...old.map((known) => known.label), label]);
  const at = neighbour === undefined ? old.length : positionOf(type, neighbour) + Number(after);
  const labels = packLabels(old.toSpliced(at, 0, { label, key: keyBetween(old[at - 1]?.key, old[at]?.key) }));
  redefineType(context, {
    ...defined,
    type: { ...type, labels },
    sortOrders: withOrderAt(present(defined.sortOrders), at),
  });
}

/** As PostgreSQL numbers them: halfway between its neighbours, after all are numbered anew if a `real` has no such number. */
function withOrderAt(orders: readonly number[], at: number): number[] {
  const [low, high] = [orders[at - 1], orders[at]];
  const order = high === undefined ? (low ?? 0) + 1 : low === undefined ? high - 1 : Math.fround((low + high) / 2);
  if (order !== low && order !== high) return orders.toSpliced(at, 0, order);
  return withOrderAt(
    orders.map((_, position) => position + 1),
    at,
  );
}

function renameValue(
  context: WriteContext,
  defined: DefinedType,
  type: EnumType,
  { label, to }: EnumChange & { kind: 'renameValue' },
): void {
  const old = labelsOf(type);
  checkLabels([to]);
  const at = positionOf(type, label);
  if (old.some((known) => known.label === to)) duplicate(context, false, `enum label "${to}"`);
  relabelDefinitions(context, defined.id, label, to);
  const labels = packLabels(old.with(at, { ...present(old[at]), label: to }));
  redefineType(context, { ...defined, type: { ...type, labels } });
}
