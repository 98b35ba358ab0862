// `int2vector` and `oidvector` count from 0, and so does an array that is made from one. Our arrays count from 1.
import { isVector, UNKNOWN } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Column, Expression } from '../../plan/expression.ts';
import { integerLiteral, literal } from '../constructors.ts';
import type { Builder } from '../definition.ts';

/** The functions that take or give positions in an array. */
const SHIFTED = ['subscript', 'array_lower', 'array_upper'];
const POSITIONAL = [...SHIFTED, 'slice', 'array_position', 'array_positions', 'generate_subscripts'];

const fromVector = new WeakSet<Column>();
/** The arrays that `callOnVector` has made to count from 1. */
const rebased = new WeakSet<Expression>();

function mayCountFromZero(value: Expression): boolean {
  if (value.type.kind !== 'array' || rebased.has(value)) return false;
  if (isVector(value.type)) return true;
  if (value.kind === 'column') return fromVector.has(value);
  if (value.kind === 'subquery') return value.mode === 'scalar' && mayCountFromZero(value.column);
  return value.kind === 'call' && value.args.some(mayCountFromZero);
}

export function noteVectors(column: Column, sources: readonly Expression[]): void {
  if (sources.some(mayCountFromZero)) fromVector.add(column);
}

/** Undefined unless the call is one that counting from 0 matters to. */
export function callOnVector(build: Builder, name: string, args: readonly Expression[]): Expression | undefined {
  const [first, second] = args;
  if (!first || !second || !POSITIONAL.includes(name) || !mayCountFromZero(first)) return undefined;
  const source = first.kind === 'call' && first.name === 'cast' ? first.args[0] : first;
  if (!source || !isVector(source.type)) {
    throw unsupported(`${name} on an array that was made from an int2vector or an oidvector`, {
      hint: 'Use the vector itself.',
    });
  }
  if (!SHIFTED.includes(name)) throw unsupported(`${name} on ${source.type.domain}`);
  const [array, one] = [build.call('array_cat', first, literal(UNKNOWN, null)), integerLiteral(1)];
  rebased.add(array);
  if (name === 'subscript') return build.call(name, array, build.call('+', second, one));
  return build.call('-', build.call(name, array, second), one);
}
