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
