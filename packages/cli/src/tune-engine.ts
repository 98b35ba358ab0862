import { setFlagsFromString } from 'node:v8';

/** For a process that many batches pass through. */
export function tuneEngine(): void {
  // V8 counts batches against the heap's limit. With a heap as small as ours, it would collect all of it every few.
  setFlagsFromString('--heap-growing-percent=150');
  // Much of the code runs once a statement: it would long stay interpreted, and be thrown away between two.
  setFlagsFromString('--always-sparkplug');
  setFlagsFromString('--no-flush-bytecode');
}

/** For a command that parses only a few names. Optimizing the grammar's code would take it a third of a second. */
export function leaveGrammarUnoptimized(): void {
  setFlagsFromString(`--wasm-tiering-budget=${2 ** 30}`);
}
