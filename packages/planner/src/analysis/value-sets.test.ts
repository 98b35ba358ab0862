import { INTEGER } from '@colonnade/catalog';
import { and, isNull, literal, not, or } from '@colonnade/sql';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compared } from '../compose/expressions.ts';
import { valueSetsOf } from './value-sets.ts';

const column = { kind: 'column', id: 1, name: 'x', type: INTEGER };
const COMPARATORS = {
  '=': (a, b) => a === b,
  '<>': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** A condition, and the same test in JavaScript. Constants are even, so that odd values probe the gaps. */
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    fc
      .tuple(fc.constantFrom(...Object.keys(COMPARATORS)), fc.constantFrom(0n, 2n, 4n, 6n), fc.boolean(), fc.boolean())
      .map(([name, constant, flipped, negated]) => {
        const args = [column, literal(INTEGER, constant)];
        const comparison = compared(name, ...(flipped ? args.reverse() : args));
        return {
          expression: negated ? not(comparison) : comparison,
          holds: (x) =>
            x !== null && negated !== (flipped ? COMPARATORS[name](constant, x) : COMPARATORS[name](x, constant)),
        };
      }),
    fc.boolean().map((wanted) => ({
      expression: wanted ? isNull(column) : not(isNull(column)),
      holds: (x) => (x === null) === wanted,
    })),
    fc.tuple(fc.boolean(), fc.array(tie('condition'), { minLength: 2, maxLength: 4 })).map(([all, parts]) => ({
      expression: (all ? and : or)(parts.map((part) => part.expression)),
      holds: (x) => parts[all ? 'every' : 'some']((part) => part.holds(x)),
    })),
  ),
}));

function contains({ ranges, nulls }, x) {
  const above = (low) => !low || (low.open ? x > low.value : x >= low.value);
  const below = (high) => !high || (high.open ? x < high.value : x <= high.value);
  return x === null ? nulls : ranges.some(({ low, high }) => above(low) && below(high));
}

test('a set has exactly the values that pass the condition', () => {
  const values = [null, -1n, 0n, 1n, 2n, 3n, 4n, 5n, 6n, 7n];
  const property = fc.property(condition, ({ expression, holds }) => {
    const set = valueSetsOf(expression).get(column.id);
    expect(values.filter((x) => contains(set, x))).toEqual(values.filter(holds));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
