// What the command and the readers of users' files share.
import { getSystemErrorMap } from 'node:util';
import { ColonnadeError } from './error.ts';

/** The `json` value null. Its tabs mean nothing to other readers, and tell `load` that it is not SQL's NULL. */
export const JSON_NULL = '\tnull\t';

/** For a file of the user's that cannot be opened, read or written. */
export function fileError(file: string, error: unknown, action: 'read' | 'write' = 'read'): ColonnadeError {
  const { code, errno, message, syscall } = error as NodeJS.ErrnoException;
  const reason = (syscall && getSystemErrorMap().get(errno ?? 0)?.[1]) ?? message;
  return new ColonnadeError(code === 'ENOENT' ? '58P01' : '58030', `cannot ${action} ${file}: ${reason}`);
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
