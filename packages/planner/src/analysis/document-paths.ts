// The expressions that only look up keys in a jsonb column.
import { BIGINT, type DocumentPath, JSONB, type SqlType, TEXT } from '@colonnade/catalog';
import { type Column, definitionOf, type Expression, formatValue, literal, parseValue } from '@colonnade/sql';
import { isCall } from './conditions.ts';

/** It gives what a `DocumentPath` of this type does. */
export interface PathRead {
  readonly document: Column;
  readonly keys: readonly string[];
  readonly type: SqlType;
  readonly takes: DocumentPath['takes'];
}

const STEPS = new Set(['->', '->>', '#>', '#>>']);
const MOST_PARTS = 16;

export function pathReadOf(expression: Expression): PathRead | undefined {
  if (expression.kind !== 'call') return undefined;
  const [operand, step] = expression.args;
  if (operand?.type.kind !== 'jsonb' || !step || !STEPS.has(definitionOf(expression).name)) return undefined;
  const [start, keys] = [startOf(operand), keysOf(step)];
  return start && keys && { ...start, keys: [...start.keys, ...keys], type: expression.type };
}

function startOf(operand: Expression): PathRead | undefined {
  if (operand.kind !== 'column') return pathReadOf(operand);
  return { document: operand, keys: [], type: JSONB, takes: 'any' };
}

function keysOf(step: Expression): string[] | undefined {
  const keyOf = (key: Expression): string[] =>
    key.kind === 'literal' && typeof key.value === 'string' ? [key.value] : [];
  if (!isCall(step, 'array'))
    return step.kind === 'literal' && typeof step.value === 'string' ? [step.value] : undefined;
  // In a list of steps, a number also picks an array's element.
  const keys = step.args.flatMap(keyOf).filter((key) => !/^\s*[+-]?\d+$/.test(key));
  return keys.length > 0 && keys.length === step.args.length ? keys : undefined;
}

export interface ContainedPart {
  readonly read: PathRead;
  /** Given the path's value. */
  test(value: Expression): Expression;
}

/** `document @> '{…}'` is true exactly where each of these tests is. Where it is false, one of them may be NULL. */
export function containedParts(condition: Expression): ContainedPart[] | undefined {
  if (condition.kind !== 'call') return undefined;
  const [whole, part] = condition.args;
  if (whole?.type.kind !== 'jsonb' || part?.kind !== 'literal' || definitionOf(condition).name !== '@>')
    return undefined;
  const start = startOf(whole);
  if (!start || part.value === null) return undefined;
  const wanted: unknown = JSON.parse(formatValue(part.value, JSONB, 'UTC'));
  const stored = (value: unknown): ReturnType<typeof parseValue> => parseValue(JSON.stringify(value), JSONB, 'UTC');
  const leaves = hasMembers(wanted) ? leavesOf(wanted, start.keys) : [];
  // A number may have more digits than JavaScript keeps.
  if (leaves.length === 0 || leaves.length > MOST_PARTS || stored(wanted) !== part.value) return undefined;
  return leaves.map(([keys, leaf]): ContainedPart => {
    const equalTo = (takes: PathRead['takes'], constant: Expression): ContainedPart => ({
      read: { ...start, keys, type: constant.type, takes },
      test: (value) => ({ ...condition, name: '=', args: [value, constant] }),
    });
    if (typeof leaf === 'string') return equalTo('string', literal(TEXT, leaf));
    if (typeof leaf === 'boolean') return equalTo('boolean', literal(TEXT, String(leaf)));
    if (typeof leaf === 'number' && Number.isSafeInteger(leaf)) return equalTo('number', literal(BIGINT, BigInt(leaf)));
    const constant = literal(JSONB, stored(leaf));
    // At the top level an array contains a scalar, and below it does not. A scalar contains only its equal.
    const isScalar = leaf === null || typeof leaf !== 'object';
    return {
      read: { ...start, keys },
      test: (value) => ({ ...condition, args: isScalar ? [constant, value] : [value, constant] }),
    };
  });
}

function hasMembers(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 0;
}

function leavesOf(value: unknown, keys: readonly string[]): [readonly string[], unknown][] {
  if (!hasMembers(value)) return [[keys, value]];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...keys, key]));
}
