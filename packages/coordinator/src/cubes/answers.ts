import { TEXT } from '@colonnade/catalog';
import { type Answer, type CubeSource, checkCubeLimit } from '@colonnade/cube';
import { chunkOf, textsOf } from '@colonnade/kernel';
import { explainText } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import type { Branch } from '@colonnade/sql';
import type { Kept } from '../queries/bound-selects.ts';
import { attemptsAt } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';

/** A cube that a statement has opened. */
export interface OpenCube extends CubeSource {
  /** Whether it is a query cube that nothing has joined, and so has no model yet. */
  readonly vacant?: boolean;
  close?(): void;
}

/** Takes the lines that say how each pass was run. */
export type Explain = ((lines: readonly string[]) => void) | undefined;

/** The query gives text. */
export async function answerOf(
  context: ReadContext,
  query: Branch & Partial<Kept>,
  explain?: Explain,
): Promise<Answer> {
  const attempts = attemptsAt(context, query, 'client');
  const types = query.columns.map(() => TEXT);
  let answer = types.map((): (string | null)[] => []);
  let rows = 0;
  for await (const batch of attempts.rows()) {
    checkCubeLimit('tuples', rows + batch.rows);
    const texts = chunkOf(batch, types).columns.map(textsOf);
    if (rows === 0) answer = texts;
    else for (const [at, column] of answer.entries()) for (const text of present(texts[at])) column.push(text);
    rows += batch.rows;
  }
  explain?.(explainText(attempts.plan, { verbose: false, measurements: attempts.measurements }));
  return answer;
}
