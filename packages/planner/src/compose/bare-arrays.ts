// An array of `char` of no length cannot give padding back, so none may go into it.
import { type SqlType, TEXT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type AggregateCall,
  type Call,
  type Expression,
  elementOf,
  isString,
  lacksLength,
  unpadded,
} from '@colonnade/sql';
import type { PaddedSource } from './padded-text.ts';

const TEXTS: SqlType = { kind: 'array', element: TEXT };

const isBareArray = (type: SqlType): boolean => type.kind === 'array' && lacksLength(type.element);

export function withBareElements(array: Expression, source: PaddedSource): Expression {
  if (!isBareArray(array.type)) return array;
  if (array.kind === 'subquery' && array.mode === 'array') {
    const { plan, columns } = source.bareBranch({ plan: array.plan, columns: [array.column] });
    return { ...array, plan, column: present(columns[0]) };
  }
  if (array.kind !== 'call' || array.name === 'unpadded') return array;
  const [from] = array.args;
  if (array.name !== 'cast' || !from || isBareArray(from.type) || !isString(elementOf(from.type)))
    return withBareArguments(array, source);
  const name = from.type.kind === 'array' && from.type.element.kind === 'char' ? 'padded' : 'cast';
  return unpadded({ kind: 'call', name, args: [from], type: TEXTS }, array.type);
}

export function withBareArguments<Made extends Call | AggregateCall>(call: Made, source: PaddedSource): Made {
  if (!isBareArray(call.type)) return call;
  return { ...call, args: call.args.map((arg) => (arg.type.kind === 'char' ? source.bare(arg) : arg)) };
}
