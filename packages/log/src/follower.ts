import { decodeEntry } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import type { LogFile } from './log-file.ts';

/** What a data node does with entries from the keeper. Its copy may end in entries that never committed. */
export function appendAsFollower(file: LogFile, request: node.AppendRequest): node.AppendReply {
  const { term } = file;
  if (request.term < term) throw new ColonnadeError('55000', 'the entries are from a past term of the commit log');
  if (request.term > term) file.term = request.term;
  if (file.transactionAt(request.afterVersion) !== request.afterTransaction) {
    return { resendAfter: Math.min(file.head, request.afterVersion - 1) };
  }
  const entries = request.entries.map(decodeEntry);
  // A delayed request repeats what is here already, and must not cut off what has come since.
  const firstNew = entries.findIndex((entry) => file.transactionAt(entry.version) !== entry.transaction);
  if (firstNew >= 0) file.write(entries.slice(firstNew));
  return {};
}
