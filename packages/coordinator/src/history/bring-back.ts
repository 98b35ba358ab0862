// What UNDROP and CLONE have in common: objects join the catalog with segments that exist already.
import { randomUUID } from 'node:crypto';
import {
  type Action,
  type ClusterState,
  drawFrom,
  hasSegments,
  keyOfObject,
  kindIn,
  type Listed,
  labelOfObject,
  moveSequence,
  type ObjectCollection,
  objectPutBy,
  objectsOf,
  placedFor,
  positionIn,
  put,
  renumber,
  repeatedNames,
  type Segment,
  type Sequence,
  type Table,
  withActions,
  withFreeIndexNames,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Recalled } from '../names/past.ts';

export type Source = Pick<Recalled, 'state' | 'wholeSegmentsOf' | 'loadsOf'>;

export interface Arrival {
  /** From `withAllNeeded`, with the names that they are to have. */
  readonly objects: readonly Listed[];
  /** For copies: the first of as many unused ids as there are objects. */
  readonly firstId?: number;
  /** Owns what a role that has been dropped owned. */
  readonly heir: number;
  readonly indexName?: (name: string) => string;
  readonly notice: (text: string) => void;
}

export function bringBack(state: ClusterState, source: Source, arrival: Arrival): Action[] {
  const { objects, firstId, heir, notice, indexName } = arrival;
  const ids = new Map(objects.map(({ object }, at) => [object.id, firstId === undefined ? object.id : firstId + at]));
  const isAbsent = (id: number): boolean => source.state.roles.has(id) && !state.roles.has(id);
  const renumbering = { isAbsent, idFor: (id: number) => ids.get(id) ?? (isAbsent(id) ? heir : id) };
  const puts: Action[] = [];
  const rows: Action[][] = [];
  for (const { collection, object: old } of objects) {
    const object = renumber(kindIn(collection).record, old, renumbering);
    const table = collection === 'tables' ? (object as Table) : undefined;
    if (collection === 'sequences') puts.push(...goingOn(source, old as Sequence, object as Sequence));
    else if (!hasSegments(table)) puts.push(put<ObjectCollection>(collection, object));
    else {
      const segments = source.wholeSegmentsOf(old as Table);
      const clonedFrom = table.clonedFrom ?? (firstId === undefined ? undefined : old.id);
      puts.push(put('tables', placedFor(state, { ...table, clonedFrom }, segments)));
      rows.push(rowActions(table.id, segments, source.loadsOf(old.id)));
    }
  }
  const named = withFreeIndexNames(state, puts, notice, indexName);
  checkNames(state, named);
  return [...named, ...rows.flat()];
}

/** A new run, which is a part of its definition, so that its own transaction can draw from it. */
function goingOn({ state }: Source, old: Sequence, sequence: Sequence): Action[] {
  const position = positionIn(state.positions, old);
  const { first: after, ahead, again } = drawFrom(old, position, 1n);
  const first = ahead === 0n && old.cycle ? again : after;
  const next = { ...sequence, run: { number: old.run.number + 1, id: randomUUID(), first: String(first) } };
  // One that has reached its end has no next value to show as its position.
  return [put('sequences', next), ...(ahead === 0n && !old.cycle ? [moveSequence(next, position)] : [])];
}

function rowActions(table: number, segments: readonly Segment[], loads: readonly string[]): Action[] {
  return [
    { kind: 'addSegments', table, cause: 'rewrite', segments },
    ...loads.map((id): Action => ({ kind: 'recordLoad', table, id })),
    // A transaction from before the drop knows nothing of what was written between the two.
    { kind: 'constrain', table, checked: false },
  ];
}

function checkNames(state: ClusterState, puts: readonly Action[]): void {
  const [added, keys] = [puts.flatMap(objectPutBy), new Set(objectsOf(state).map(keyOfObject))];
  const twin = added.find((listed) => keys.has(keyOfObject(listed)));
  const taken = twin ? labelOfObject(twin) : repeatedNames(objectsOf(withActions(state, puts)), added)[0];
  if (taken)
    throw new ColonnadeError('42P07', `${taken} already exists`, { hint: 'Rename it, or choose another name.' });
}
