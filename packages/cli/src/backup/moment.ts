// restore --to: which backup has a moment, and what its contents were then.
import { buffer } from 'node:stream/consumers';
import { useEvaluator } from '@colonnade/catalog';
import { parseMoment } from '@colonnade/coordinator';
import { type BackupContents, type BackupSegment, chooseTable, contentsAt, lastMomentOf } from '@colonnade/jobs';
import { EVALUATOR } from '@colonnade/kernel';
import { type backup, ColonnadeError } from '@colonnade/protocol';
import { loadParser } from '@colonnade/sql';
import type { BackupFolder } from './folder.ts';

type Choice = Pick<Partial<backup.RestoreOptions>, 'table' | 'database' | 'into'>;

export function readMoment(text: string): number {
  useEvaluator(EVALUATOR);
  return parseMoment(text);
}

/** The first that was taken at the moment or after it. */
export async function backupCovering(
  folder: BackupFolder,
  numbers: readonly number[],
  moment: number,
): Promise<number> {
  let found: number | undefined;
  for (const number of numbers.toReversed()) {
    const { contents } = await folder.read(number);
    if (lastMomentOf(contents) < moment) break;
    found = number;
    if ((contents.history?.since ?? Infinity) <= moment) break;
  }
  if (found !== undefined) return found;
  throw new ColonnadeError('22023', `that moment is later than backup ${numbers.at(-1)}`, {
    hint: 'Take another backup first.',
  });
}

export async function takenBack(
  folder: BackupFolder,
  contents: BackupContents,
  moment: number,
  choice: Choice,
): Promise<BackupContents> {
  await loadParser();
  const read = (file: BackupSegment): Promise<Buffer> => buffer(folder.readSegment(file));
  return contentsAt(contents, moment, read, (objects) =>
    choice.table === undefined ? objects : chooseTable(objects, { ...choice, withoutLogins: false }),
  );
}
