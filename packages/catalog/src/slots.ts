// The slot hash is part of the stored format (docs/formats.md). The kernel computes it.
import { evaluator } from './evaluator.ts';
import { SLOT_COUNT } from './layouts.ts';
import type { SqlType } from './types.ts';
import type { Value } from './values.ts';

export function slotsOf(types: readonly SqlType[], keys: readonly (readonly Value[])[]): number[] {
  return evaluator()
    .hashKeys(types, keys)
    .map((hash) => Number(hash % BigInt(SLOT_COUNT)));
}
