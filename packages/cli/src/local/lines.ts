import type { OpenFile } from './open-files.ts';

const HEAD_BYTES = 2 ** 20;

/** A carriage return alone ends a line only in a file that has no line feed at its start. */
export function lineEndOf(file: OpenFile): string {
  const head = file.head(HEAD_BYTES);
  return head.includes('\n') || !head.includes('\r') ? '\n' : '\r';
}

/** Splits at line feeds only. Readline would also split at a carriage return, and drop it from quoted text. */
export async function* splitLines(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    yield* lines;
  }
  yield partial;
}
