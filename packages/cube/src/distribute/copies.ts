// Copies must not decide an answer, so a question is put to each of them in turn, and the answers are compared.
import type { CubeModel, QueryCube } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { isFloat } from '@colonnade/sql';
import { resultTypeOf } from '../plan/measures.ts';
import type { Answer, Question } from '../question.ts';
import { assign } from './assign.ts';
import type { Assignment, Holder } from './holders.ts';

/** Floats that are added in another order differ in their last digits. */
const TOLERANCE = 1e-9;

/** Ways to answer the question, which between them ask every copy that is up. */
export function assignToEachCopy<Member extends Holder>(
  cube: QueryCube,
  merged: CubeModel,
  members: readonly Member[],
  question: Question,
): Assignment<Member>[][] {
  const turns = cube.copies ? Math.max(1, members.length) : 1;
  const ways = Array.from({ length: turns }, (_, turn) => assign(cube, merged, members, question, turn));
  const keyOf = (way: Assignment<Member>[]): string =>
    JSON.stringify(way.map(({ member, question }) => [member.label, question.filters]));
  return [...new Map(ways.map((way) => [keyOf(way), way])).values()];
}

export function checkCopiesAgree(
  { measures }: Question,
  ways: readonly (readonly Assignment<Holder>[])[],
  answers: readonly Answer[],
): void {
  const agrees = (a: string | null | undefined, b: string | null | undefined, at: number): boolean => {
    const measure = present(measures[at]);
    // Each copy was written at a time of its own.
    if (a === b || measure.aggregate === 'timestamp') return true;
    if (!a || !b || !isFloat(resultTypeOf(measure))) return false;
    return Math.abs(Number(a) - Number(b)) <= TOLERANCE * Math.min(Math.abs(Number(a)), Math.abs(Number(b)));
  };
  const [first, ...others] = answers.length > 1 ? answers.map((answer) => cellsOf(answer, measures.length)) : [];
  const odd = others.findIndex(
    (other) =>
      other.size !== first?.size ||
      [...other].some(([key, values]) => !first.get(key)?.every((value, at) => agrees(value, values[at], at))),
  );
  if (odd < 0) return;
  const labels = new Set([...present(ways[0]), ...present(ways[odd + 1])].map(({ member }) => member.label));
  throw new ColonnadeError('55000', `copies give different answers, among ${[...labels].join(' and ')}`, {
    hint: 'Load the same facts into each copy, or wait for the one that is behind.',
  });
}

/** The measures of each group. */
function cellsOf(answer: Answer, measures: number): Map<string, (string | null | undefined)[]> {
  const keys = answer.length - measures;
  const rows = (answer[0] ?? []).map((_, row) => answer.map((column) => column[row]));
  return new Map(rows.map((row) => [JSON.stringify(row.slice(0, keys)), row.slice(keys)]));
}
