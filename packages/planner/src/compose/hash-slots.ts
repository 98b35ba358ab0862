import { BOOLEAN, descriptionOf, hashFamily, TEXT } from '@colonnade/catalog';
import { type Expression, literal } from '@colonnade/sql';

/** Whether `inSlots` can take it as a part of a key. */
export function hasTestableSlot({ type }: Expression): boolean {
  return type.kind !== 'array' && descriptionOf(type).codec === undefined && hashFamily(type) !== undefined;
}

/** Tests whether a key has one of these hash slots. It is never NULL. */
export function inSlots(key: readonly Expression[], slots: Iterable<number>): Expression {
  const runs: [first: number, last: number][] = [];
  for (const slot of [...slots].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === slot - 1) run[1] = slot;
    else runs.push([slot, slot]);
  }
  const list = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
  return { kind: 'call', name: 'in hash slots', args: [literal(TEXT, list), ...key], type: BOOLEAN };
}
