import type { OpenFile } from './open-files.ts';

const HEAD_BYTES = 2 ** 20;

/** A carriage return alone ends a line only in a file that has no line feed at its start. */
export function lineEndOf(file: OpenFile): string {
  const head = file.head(HEAD_BYTES);
  return head.includes('\n') || !head.includes('\r') ? '\n' : '\r';
}
