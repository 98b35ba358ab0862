// How a whole log is written to each back end.
import { ColonnadeError, etcd, present, type steward } from '@colonnade/protocol';
import { NO_CHECKPOINT, withPart } from '../copy/checkpoints.ts';
import type { Mark } from '../copy/mark.ts';
import type { MemoryLog } from '../copy/memory-log.ts';
import { LogFile } from '../embedded/log-file.ts';
import type { EtcdKeys } from '../etcd/etcd-keys.ts';
import { epochOf } from '../terms.ts';

/** They fit one request. */
const CHUNKS_AT_ONCE = 4;

export type LogPiece = steward.StagedPiece['piece'];

export async function copyToEtcd(log: MemoryLog, keys: EtcdKeys): Promise<void> {
  const { base, head: version } = log;
  const texts = log.links.map(({ text }) => text);
  const chunks = [...keys.chunks('checkpoint', base, log.checkpoint.parts), ...keys.chunks('log', version, texts)];
  for (let at = 0; at < chunks.length; at += CHUNKS_AT_ONCE) {
    const success = chunks.slice(at, at + CHUNKS_AT_ONCE);
    await keys.client.call(etcd.KVService.txn, { compare: [], success, failure: [] });
  }
  const epoch = epochOf(present(log.pointAt(version)).term);
  if ((await keys.change(undefined, { epoch, step: 0, version, base, vacant: true }, [])) === undefined)
    throw new ColonnadeError('XX000', 'etcd already has a copy of the commit log under that name');
}

export function* piecesOf(log: MemoryLog): Generator<LogPiece> {
  for (const value of log.checkpoint.parts) yield { $case: 'checkpointPart', value };
  for (const { text } of log.links) yield { $case: 'entry', value: text };
  yield { $case: 'chain', value: present(log.pointAt(log.head)).chain };
}

/** Makes the file of an embedded log in which every entry has committed, and gives its mark. */
export async function writeCopy(path: string, pieces: readonly LogPiece[]): Promise<Mark> {
  const valuesOf = (kind: string): string[] => pieces.flatMap((piece) => (piece?.$case === kind ? piece.value : []));
  LogFile.create(path);
  const file = new LogFile(path);
  try {
    await file.install(valuesOf('checkpointPart').reduce((sofar, part) => withPart(sofar, part), NO_CHECKPOINT));
    const links = file.linksFor(valuesOf('entry'));
    const last = links.at(-1);
    if (!last || last.chain !== valuesOf('chain')[0])
      throw new ColonnadeError('08P01', 'the copy of the commit log was cut short');
    file.term = last.term;
    file.write(links, last.version);
    return file.mark;
  } finally {
    file.close();
  }
}
