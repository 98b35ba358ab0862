import { encodeRows, type RowEncoding } from '@colonnade/kernel';
import type { Backend } from '../backend.ts';
import { commandComplete, noticeResponse } from '../wire/replies.ts';
import type { Rows } from './rows.ts';

/** Sends rows as fast as the client reads them, and gives their number. */
export async function sendRows(
  { channel, session }: Backend,
  rows: Rows,
  format: Pick<RowEncoding, 'binary' | 'copy'>,
  limit: number,
  signal: AbortSignal,
): Promise<number> {
  const types = rows.fields?.map(({ type }) => type) ?? [];
  const encoding = { ...format, types, timeZone: session.settings.timeZone ?? 'UTC' };
  let count = 0;
  while (count < limit) {
    const range = await rows.take(limit - count, signal);
    if (!range) break;
    count += range.end - range.start;
    channel.send(encodeRows(range, encoding));
    await channel.flushIfFull();
  }
  return count;
}

export function sendOutcome({ channel }: Backend, { tag, notices }: ReturnType<Rows['outcome']>): void {
  for (const notice of notices) channel.send(noticeResponse(notice));
  channel.send(commandComplete(tag));
}
