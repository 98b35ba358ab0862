import { decodeEntry } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import { CheckpointReceiver } from './checkpoints.ts';
import type { LogFile } from './log-file.ts';

/** Keeps a data node's copy of the log. The copy may end in entries that never committed. */
export class Follower {
  readonly #file: LogFile;
  readonly #checkpoint = new CheckpointReceiver();

  constructor(file: LogFile) {
    this.#file = file;
  }

  append(request: node.AppendRequest): node.AppendReply {
    const file = this.#file;
    const { term } = file;
    if (request.term < term) throw new ColonnadeError('55000', 'the entries are from a past term of the commit log');
    if (request.term > term) file.term = request.term;
    const follows =
      file.transactionAt(request.afterVersion) === request.afterTransaction && request.afterVersion >= file.base;
    // A delayed request repeats what is here already, and must not cut off what has come since.
    if (request.checkpoint) {
      const parts = this.#checkpoint.add(request.checkpoint);
      if (parts && !follows && request.afterVersion > file.base) file.install(parts);
      return {};
    }
    if (!follows) return { resendAfter: Math.min(file.head, request.afterVersion - 1) };
    const entries = request.entries.map(decodeEntry);
    const firstNew = entries.findIndex((entry) => file.transactionAt(entry.version) !== entry.transaction);
    if (firstNew >= 0) file.write(entries.slice(firstNew));
    if (request.trimTo > file.base && request.trimTo <= request.afterVersion) file.trim(request.trimTo);
    return {};
  }
}
