// Pruning partitions whose key is computed: by an expression, or by a hash.

import { physicalOf, type Value } from '@colonnade/catalog';
import {
  type Column,
  type Expression,
  foldCall,
  HASH_PARTITION,
  isInteger,
  type Literal,
  literal,
  mapOperands,
  operandsOf,
} from '@colonnade/sql';
import { conjunctsOf, isCall, signatureOf } from './conditions.ts';
import { pointsOf, rulesOut, type ValueSet, type ValueSets, valueSetsOf } from './value-sets.ts';

/** Each partition is asked about each combination of values. */
const MOST_POINTS = 100;

/** The expressions that a partition's constraint bounds. It tests each for NULL, or hashes it. */
function computedKeysIn(constraint: Expression): readonly Expression[] {
  if (constraint.kind !== 'call') return [];
  if (constraint.name === 'is null') return constraint.args.filter(({ kind }) => kind === 'call');
  const hash = hashIn(constraint);
  if (hash) return hashedIn(hash).filter(({ kind }) => kind === 'call');
  return ['and', 'or', 'not'].includes(constraint.name) ? constraint.args.flatMap(computedKeysIn) : [];
}

function hashIn(test: Expression): Expression | undefined {
  const [found] = isCall(test, '=') ? test.args : [];
  return found && isCall(found, HASH_PARTITION) ? found.args[0] : undefined;
}

function hashedIn(hash: Expression): Expression[] {
  const [before, key] = operandsOf(hash);
  return before && key ? [...hashedIn(before), key] : [];
}

export const hasComputedKey = (constraint: Expression): boolean =>
  computedKeysIn(constraint).length > 0 || conjunctsOf(constraint).some(hashIn);

/** Whether no row that meets a partition's constraint meets the condition. Both are over the same columns. */
export function rulesOutByKey(constraint: Expression, condition: Expression): boolean {
  if (!hasComputedKey(constraint)) return false;
  // A column stands in for each expression, on both sides. No real one has a negative id.
  const standIns = new Map(
    computedKeysIn(constraint).map((key, at): [string, Column] => [
      signatureOf(key),
      { kind: 'column', id: -1 - at, name: 'key', type: key.type },
    ]),
  );
  const plain = (term: Expression): Expression =>
    term.kind === 'call' && standIns.size > 0 ? (standIns.get(signatureOf(term)) ?? mapOperands(term, plain)) : term;
  const [own, sets] = [plain(constraint), valueSetsOf(plain(condition))];
  return rulesOut(own, sets) || conjunctsOf(own).some((test) => missesHash(test, sets));
}

function missesHash(test: Expression, sets: ValueSets): boolean {
  const hash = hashIn(test);
  if (!hash) return false;
  let rows: ReadonlyMap<number, Literal>[] = [new Map()];
  for (const key of hashedIn(hash)) {
    const values = key.kind === 'column' && valuesIn(sets.get(key.id));
    if (!values || rows.length * values.length > MOST_POINTS) return false;
    rows = rows.flatMap((row) => values.map((value) => new Map(row).set(key.id, literal(key.type, value))));
  }
  return rows.every((row) => {
    const result = evaluated(test, row);
    return result.kind === 'literal' && result.value === false;
  });
}

/** An integer may have been compared with a wider one, which it cannot equal. */
function valuesIn(set: ValueSet | undefined): Value[] | undefined {
  const points = set && pointsOf(set);
  if (!set || !points) return undefined;
  const fits = (value: Value): boolean =>
    !isInteger(set.type) || BigInt.asIntN(8 * physicalOf(set.type).width, value as bigint) === value;
  return [...points.filter(fits), ...(set.nulls ? [null] : [])];
}

function evaluated(term: Expression, row: ReadonlyMap<number, Literal>): Expression {
  if (term.kind === 'column') return row.get(term.id) ?? term;
  const known = mapOperands(term, (operand) => evaluated(operand, row));
  return (known.kind === 'call' && foldCall(known)) || known;
}
