import { randomBytes } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { heldSegments } from '@colonnade/catalog';
import { journalOf, userOf } from '@colonnade/coordinator';
import type { Worker } from '@colonnade/executor';
import {
  BACKUP_CONTENTS,
  type BackupContents,
  type BackupSegment,
  backupHistory,
  contentsOf,
  readContents,
  readSegment,
  reseal,
  restoreBackup,
  withInlineAsFiles,
} from '@colonnade/jobs';
import { backup, ColonnadeError, type IncomingCall, inPieces } from '@colonnade/protocol';
import { ClusterSecret } from '../security/cluster-secret.ts';
import type { ServiceContext } from './service-context.ts';

/** JavaScript's longest string is little more. */
const MAX_CONTENTS_BYTES = 500 * 2 ** 20;

interface BackupContext extends ServiceContext {
  readonly worker: Worker;
  readonly secret: ClusterSecret;
}

export function serveBackups(services: ServiceContext, worker: Worker): void {
  const context = { ...services, worker, secret: services.directory.secret };
  context.server.addService(backup.BackupsService, {
    take: context.handlers.duplex((wanted, call) => take(context, wanted, call)),
    restore: context.handlers.duplex((pieces, call) => restore(context, pieces, call)),
  } satisfies backup.BackupsServer);
}

async function requireAdmin({ logins, log }: BackupContext, call: IncomingCall): Promise<number> {
  const login = logins.requireUser(call);
  const { id, admin } = userOf(await log.head(call.signal), login);
  if (admin) return id;
  throw new ColonnadeError('42501', 'permission denied: only an admin may back up or restore');
}

async function* take(
  context: BackupContext,
  wanted: AsyncIterable<backup.SegmentWanted>,
  call: IncomingCall,
): AsyncGenerator<backup.BackupPiece> {
  const { transactions, identity, secret, log, worker } = context;
  await requireAdmin(context, call);
  // Before the snapshot, which then has every commit up to this time.
  const takenAt = new Date();
  const { snapshot, close } = await transactions.begin(call.signal);
  try {
    const { state, files } = await withInlineAsFiles(snapshot);
    // The cluster's own key must not be needed, since it may be lost with the cluster.
    let loginKey = '';
    const contents = contentsOf(state, identity.cluster, takenAt);
    const underOwnKey = (login: string): string => {
      loginKey ||= randomBytes(32).toString('base64');
      return new ClusterSecret(loginKey).seal(login);
    };
    const objects = reseal(contents.objects, (sealed) => underOwnKey(secret.unseal(sealed)));
    const logins = new Map<string, string>();
    // A journal that cannot be read must not stand in the way of a backup of the present.
    const former = await journalOf({ worker, signal: call.signal }, state)
      .definitionsAfter(0)
      .catch(() => undefined);
    reseal(former, (sealed) => {
      logins.set(sealed, underOwnKey(formerLogin(secret, sealed)));
      return sealed;
    });
    const history = former && backupHistory(state, logins);
    for (const value of inPieces(JSON.stringify(BACKUP_CONTENTS.stored({ ...contents, objects, history }))))
      yield { piece: { $case: 'bytes', value } };
    yield { piece: { $case: 'loginKey', value: loginKey } };
    const segments = new Map(
      [...heldSegments({ ...state, retired: [] })].reverse().map((held) => [held.segment.id, held]),
    );
    for await (const { id } of wanted) {
      const segment = segments.get(id);
      if (!segment) throw new ColonnadeError('22023', `the snapshot has no segment ${id}`);
      const file = files.get(id);
      if (file)
        yield* [{ piece: { $case: 'bytes', value: file } }, { piece: { $case: 'whole', value: true } }] as const;
      else yield* readSegment(segment, await log.head(call.signal), worker, call.signal);
    }
  } finally {
    close();
  }
}

async function* restore(
  context: BackupContext,
  pieces: AsyncGenerator<backup.RestorePiece>,
  call: IncomingCall,
): AsyncGenerator<backup.RestoreStep> {
  const admin = await requireAdmin(context, call);
  const { contents, options } = await receiveContents(pieces);
  const steps = new PassThrough({ objectMode: true });
  const send = (step: backup.RestoreStep['step']): void => void steps.write({ step });
  async function* read({ id }: BackupSegment): AsyncGenerator<Uint8Array> {
    send({ $case: 'wanted', value: { id } });
    for (let piece = await nextOf(pieces); piece?.$case === 'bytes'; piece = await nextOf(pieces)) yield piece.value;
  }
  const restoring = restoreBackup(contents, options, {
    ...context,
    admin,
    signal: call.signal,
    reseal: (sealed) => context.secret.seal(storedLogin(sealed, options)),
    expect: (value) => send({ $case: 'bytes', value }),
    read,
  });
  const end = (): void => void steps.end();
  restoring.then(end, end);
  yield* steps;
  yield { step: { $case: 'outcome', value: await restoring } };
}

async function nextOf(pieces: AsyncGenerator<backup.RestorePiece>): Promise<backup.RestorePiece['piece']> {
  const { done, value } = await pieces.next();
  if (done) throw new ColonnadeError('08P01', 'the backup was cut short, and nothing was restored');
  return value.piece;
}

async function receiveContents(
  pieces: AsyncGenerator<backup.RestorePiece>,
): Promise<{ contents: BackupContents; options: backup.RestoreOptions }> {
  const parts: Uint8Array[] = [];
  for (let bytes = 0; bytes <= MAX_CONTENTS_BYTES; ) {
    const piece = await nextOf(pieces);
    if (piece?.$case === 'options')
      return { contents: readContents(JSON.parse(Buffer.concat(parts).toString())), options: piece.value };
    if (piece?.$case !== 'bytes') throw new ColonnadeError('08P01', "a segment came before the backup's contents");
    parts.push(piece.value);
    bytes += piece.value.length;
  }
  throw new ColonnadeError('54000', `the backup's contents exceed ${MAX_CONTENTS_BYTES / 2 ** 20} MB`);
}

function storedLogin(sealed: string, { loginKey, withoutLogins }: backup.RestoreOptions): string {
  if (withoutLogins) return '';
  if (loginKey !== undefined) return new ClusterSecret(loginKey).unseal(sealed);
  throw new ColonnadeError('28P01', 'the backup has stored logins, and its key file was not found');
}

/** One from before the cluster's secret was rotated can no longer be read, and is restored empty. */
function formerLogin(secret: ClusterSecret, sealed: string): string {
  try {
    return secret.unseal(sealed);
  } catch {
    return '';
  }
}
