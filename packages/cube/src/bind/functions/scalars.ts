// Values. Each operand is always evaluated, so that a dry run sees all that may be read.

import { cellValue } from '../../evaluate/cell-value.ts';
import { comparable, compareScalars } from '../../evaluate/compare-scalars.ts';
import { type Location, moveTo } from '../../evaluate/location.ts';
import type { Scalar, ScalarValue } from '../../evaluate/scalar.ts';
import { NULL_MEMBER } from '../../model/names.ts';
import type { Arguments, MdxFunction } from '../arguments.ts';
import { asScalar, asTuple, numberOf } from '../bound.ts';
import { crossJoin } from './sets.ts';

function scalar(type: Scalar['type'], value: Scalar['value'], needsFacts = false): Scalar {
  return { kind: 'scalar', type, needsFacts, value };
}

type Operand = number | null;

/** An absent left operand is empty. `strict` says that one empty operand makes the result empty. */
function arithmetic(args: Arguments, strict: boolean, apply: (a: Operand, b: Operand) => Operand): Scalar {
  const operands = args.each((bound) => asScalar(bound, 'number'));
  const [right, left] = operands.toReversed() as [Scalar, Scalar?];
  const needsFacts = operands[strict ? 'some' : 'every']((operand) => operand.needsFacts);
  return scalar('number', (at) => apply(left ? numberOf(left.value(at)) : null, numberOf(right.value(at))), needsFacts);
}

function additive(sign: number): MdxFunction {
  const apply = (a: Operand, b: Operand): Operand => (b === null ? a : (a ?? 0) + sign * b);
  return { takes: [1, 2], bind: (args) => arithmetic(args, false, apply) };
}

/** Two values of one type, from this position on. */
function alike(args: Arguments, index: number): [Scalar, Scalar, Scalar['type']] {
  const first = args.scalar(index);
  const second = args.scalar(index + 1, first.type === 'any' ? undefined : first.type);
  return [first, second, first.type === 'any' ? second.type : first.type];
}

/** One of two values compares as a time only if both do, or the other is NULL. */
function comparesAsEither(a: Scalar, b: Scalar): Scalar['comparesAs'] {
  const [first, second = first] = [a, b].filter(({ type }) => type !== 'any');
  return first?.comparesAs?.kind === second?.comparesAs?.kind ? first?.comparesAs : undefined;
}

/** Nothing compares with an empty value. */
function comparison(holds: (order: number) => boolean): MdxFunction {
  const bind = (args: Arguments): Scalar => {
    const [left, right] = alike(args, 0);
    const type = left.comparesAs ?? right.comparesAs;
    return scalar('boolean', (at) => {
      const [a, b] = [left.value(at), right.value(at)];
      return a !== null && b !== null && holds(compareScalars(comparable(a, type), comparable(b, type), type));
    });
  };
  return { takes: [2, 2], bind };
}

function logic(count: number, apply: (...values: boolean[]) => boolean): MdxFunction {
  const bind = (args: Arguments): Scalar => {
    const operands = args.each((bound) => asScalar(bound, 'boolean'));
    return scalar('boolean', (at) => apply(...operands.map(({ value }) => value(at) === true)));
  };
  return { takes: [count, count], bind };
}

/** Over the values of a set's tuples that are not empty. */
function overSet(reduce: (values: readonly number[]) => number): MdxFunction {
  const bind = (args: Arguments): Scalar => {
    const set = args.set(0);
    const value = args.count > 1 ? args.repeated(1, 'number').value : cellValue;
    return scalar('number', (at) => {
      const values = set.tuples(at, false).flatMap((tuple) => numberOf(value(moveTo(at, tuple))) ?? []);
      return values.length > 0 ? reduce(values) : null;
    });
  };
  return { takes: [1, 2], bind };
}

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value);

function count(args: Arguments): Scalar {
  const set = args.set(0);
  const excludes = args.flag(1, ['INCLUDEEMPTY', 'EXCLUDEEMPTY']) === 'EXCLUDEEMPTY';
  return scalar('number', (at) => {
    const tuples = set.tuples(at, false);
    return (excludes ? tuples.filter((tuple) => cellValue(moveTo(at, tuple)) !== null) : tuples).length;
  });
}

function iif(args: Arguments): Scalar {
  const condition = args.scalar(0, 'boolean');
  const [yes, no, type] = alike(args, 1);
  const value = (at: Location): ScalarValue => {
    const holds = condition.value(at) === true;
    if (at.space.isDryRun) (holds ? no : yes).value(at);
    return (holds ? yes : no).value(at);
  };
  return { ...scalar(type, value, yes.needsFacts && no.needsFacts), comparesAs: comparesAsEither(yes, no) };
}

export const SCALARS: Readonly<Record<string, MdxFunction>> = {
  '+': additive(1),
  '-': additive(-1),
  '*': {
    takes: [2, 2],
    bind: (args) =>
      args.kind(0) === 'set' || args.kind(1) === 'set'
        ? crossJoin(args)
        : arithmetic(args, true, (a, b) => (a === null || b === null ? null : a * b)),
  },
  '/': { takes: [2, 2], bind: (args) => arithmetic(args, true, (a, b) => (a === null || !b ? null : a / b)) },
  abs: { takes: [1, 1], bind: (args) => arithmetic(args, true, (_, b) => b && Math.abs(b)) },
  '=': comparison((order) => order === 0),
  '<>': comparison((order) => order !== 0),
  '<': comparison((order) => order < 0),
  '<=': comparison((order) => order <= 0),
  '>': comparison((order) => order > 0),
  '>=': comparison((order) => order >= 0),
  and: logic(2, (a, b) => a && b),
  or: logic(2, (a, b) => a || b),
  not: logic(1, (a) => !a),
  is: {
    takes: [2, 2],
    bind(args) {
      const [left, right] = [args.as(0, asTuple), args.as(1, asTuple)];
      return scalar('boolean', (at) => {
        const [a = [], b = []] = [left.tuple(at), right.tuple(at)];
        return a.length === b.length && a.every((member) => b.includes(member));
      });
    },
  },
  iif: { takes: [3, 3], bind: iif },
  isempty: {
    takes: [1, 1],
    bind(args) {
      const { value } = args.scalar(0);
      return scalar('boolean', (at) => value(at) === null);
    },
  },
  coalesceempty: {
    takes: [2, 2],
    bind(args) {
      const [first, second, type] = alike(args, 0);
      const value = (at: Location): ScalarValue =>
        [first.value(at), second.value(at)].find((one) => one !== null) ?? null;
      return { ...scalar(type, value), comparesAs: comparesAsEither(first, second) };
    },
  },
  '.name': {
    takes: [1, 1],
    bind(args) {
      const { member } = args.member(0);
      return scalar('string', (at) => {
        const found = member(at);
        return found?.depth === 0 ? 'All' : (found?.name ?? NULL_MEMBER);
      });
    },
  },
  sum: overSet(total),
  avg: overSet((values) => total(values) / values.length),
  min: overSet((values) => values.reduce((a, b) => Math.min(a, b))),
  max: overSet((values) => values.reduce((a, b) => Math.max(a, b))),
  count: { takes: [1, 2], bind: count },
  '.count': { takes: [1, 1], bind: count },
};
