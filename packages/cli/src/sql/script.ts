import { createReadStream } from 'node:fs';
import { ColonnadeError, fileError, splitLines } from '@colonnade/protocol';
import type { Runner } from './runner.ts';
import { type Input, isQuit, Splitter } from './splitter.ts';

export type Script = { readonly sql: string } | { readonly file: string };

/** Stops at the first error. Each statement runs as soon as it has been read. */
export async function runScripts(runner: Runner, scripts: readonly Script[]): Promise<void> {
  for (const script of scripts) {
    for await (const input of inputsOf(script)) {
      if (isQuit(input)) return;
      await runner.run(input);
    }
  }
}

async function* inputsOf(script: Script): AsyncGenerator<Input> {
  const name = 'sql' in script ? undefined : script.file === '-' ? '<stdin>' : script.file;
  const splitter = new Splitter(name);
  for await (const line of splitLines('sql' in script ? [script.sql] : read(script.file))) yield* splitter.add(line);
  yield* splitter.end();
}

async function* read(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of file === '-' ? process.stdin : createReadStream(file)) {
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw fileError(file, error);
    throw new ColonnadeError('22021', `${file === '-' ? 'standard input' : file} is not valid UTF-8`);
  }
}
