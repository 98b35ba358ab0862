import { ColonnadeError } from './error.ts';

/** For a result whose rows become objects. */
export function checkDistinctNames(names: readonly string[]): void {
  const repeated = names.find((name, position) => names.indexOf(name) < position);
  if (repeated === undefined) return;
  throw new ColonnadeError('42701', `the result has two columns named "${repeated}"`, {
    hint: 'Give one of them another name with AS.',
  });
}
