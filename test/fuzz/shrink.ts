import { emptyTape, type Tape } from './choices.ts';

/** Every tape that one cut makes of this one, the larger cuts first. */
export function* cuts(tape: Tape): Generator<Tape> {
  yield emptyTape(tape.label);
  yield* descendants(tape).filter((part) => part.label === tape.label);
  for (const [index, pick] of tape.picks.entries()) if (pick > 0) yield { ...tape, picks: tape.picks.with(index, 0) };
  for (const [index, part] of tape.parts.entries()) {
    for (const cut of cuts(part)) yield { ...tape, parts: tape.parts.with(index, cut) };
  }
}

function descendants(tape: Tape): Tape[] {
  return tape.parts.flatMap((part) => [part, ...descendants(part)]);
}

/** The list without each half, then without each quarter, and so on down to single items. */
export function* shorter<T>(items: T[]): Generator<T[]> {
  for (let size = items.length; size >= 1; size = Math.floor(size / 2)) {
    for (let start = 0; start < items.length; start += size) yield items.toSpliced(start, size);
  }
}

/** Takes the first candidate that still fails, again and again, until none does or `attempts` are spent. */
export async function minimize<T>(
  start: T,
  candidates: (current: T) => Iterable<T>,
  stillFails: (candidate: T) => Promise<boolean>,
  attempts: number,
): Promise<T> {
  let left = attempts;
  for (const candidate of candidates(start)) {
    if (left-- === 0) break;
    if (await stillFails(candidate)) return minimize(candidate, candidates, stillFails, left);
  }
  return start;
}
