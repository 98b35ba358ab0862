import { PassThrough } from 'node:stream';
import type { Admin } from '@colonnade/client';
import { BACKUP_CONTENTS } from '@colonnade/jobs';
import { type backup, ColonnadeError, counted, hasCode, inPieces, present } from '@colonnade/protocol';
import { progressBar } from '../output/progress.ts';
import { report } from '../output/streams.ts';
import { BackupFolder, type Manifest, segmentsOf } from './folder.ts';
import { KEY_HINT, unlockKey } from './login-key.ts';
import { backupCovering, readMoment, takenBack } from './moment.ts';

export interface RestoreOptions {
  readonly backup?: number;
  readonly to?: string;
  readonly table?: string;
  readonly database?: string;
  readonly into?: string;
  readonly keyFile?: string;
  readonly withoutLogins: boolean;
}

export async function restore(admin: Admin, path: string, options: RestoreOptions): Promise<void> {
  if (options.table === undefined && (options.into ?? options.database) !== undefined)
    throw new ColonnadeError('22023', '--into and --database need --table');
  const folder = await BackupFolder.open(path);
  const numbers = options.backup === undefined ? folder.requireNumbers() : [options.backup];
  const moment = options.to === undefined ? undefined : readMoment(options.to);
  const number = moment === undefined ? present(numbers.at(-1)) : await backupCovering(folder, numbers, moment);
  try {
    const manifest = await folder.read(number);
    const contents =
      moment === undefined
        ? { ...manifest.contents, history: undefined }
        : await takenBack(folder, manifest.contents, moment, options);
    const when = moment === undefined ? `taken at ${contents.takenAt}` : `as of ${options.to}`;
    const { tables, rows, notices } = await send(admin, folder, { ...manifest, contents }, options);
    for (const notice of notices) report(`NOTICE: ${notice}`);
    report(`Restored ${counted(tables, 'table')} and ${counted(rows, 'row')} from backup ${number}, ${when}.`);
  } catch (error) {
    if (hasCode(error, '28P01')) throw new ColonnadeError(error.code, error.message, { hint: KEY_HINT });
    if (!hasCode(error, 'XX001', 'F0000', '58P01') || error.hint) throw error;
    throw new ColonnadeError(error.code, `backup ${number} cannot be restored: ${error.message}`, {
      detail: 'Nothing was restored.',
      hint: `Look for a whole one with "colonnade backups ${path} --verify", and choose it with --backup.`,
    });
  }
}

async function send(
  admin: Admin,
  folder: BackupFolder,
  { contents, loginKey: locked }: Manifest,
  options: RestoreOptions,
): Promise<backup.RestoreOutcome> {
  const loginKey = locked && !options.withoutLogins ? unlockKey(locked, options.keyFile) : undefined;
  const segments = new Map(segmentsOf(contents).map((segment) => [segment.id, segment]));
  const wanted = new PassThrough({ objectMode: true });
  const progress = progressBar();
  async function* pieces(): AsyncGenerator<backup.RestorePiece> {
    for (const value of inPieces(JSON.stringify(BACKUP_CONTENTS.stored(contents))))
      yield { piece: { $case: 'bytes', value } };
    yield { piece: { $case: 'options', value: { ...options, loginKey } } };
    for await (const { id } of wanted) {
      for await (const value of folder.readSegment(present(segments.get(id)))) {
        progress.increment(value.length);
        yield { piece: { $case: 'bytes', value } };
      }
      yield { piece: { $case: 'whole', value: true } };
    }
  }
  try {
    for await (const { step } of admin.backups.restore(pieces())) {
      if (step?.$case === 'bytes') progress.start(step.value, 0);
      if (step?.$case === 'wanted') wanted.write(step.value);
      if (step?.$case === 'outcome') return step.value;
    }
    throw new ColonnadeError('08007', 'the server ended the restore without its outcome');
  } finally {
    wanted.end();
    progress.stop();
  }
}
