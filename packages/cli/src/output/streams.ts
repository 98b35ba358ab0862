import { escapeControls } from './escape.ts';

/** Writes results. It waits for the reader, so that they never pile up in memory. */
export function print(output: string | Uint8Array): Promise<void> {
  // A failure is also an event of the stream, which ends the program.
  return new Promise((resolve) => process.stdout.write(output, (error) => error || resolve()));
}

/** Writes what is not a result: a notice, a command tag, a time. */
export function report(line: string): void {
  process.stderr.write(`${escapeControls(line)}\n`);
}
