import { closeSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ColonnadeError, checkFormat } from '@colonnade/protocol';
import { z } from 'zod';

/** A kind of small JSON file, with a format version. */
export class JsonFile<T extends object> {
  readonly #format: number;
  readonly #schema: z.ZodType<T>;

  constructor(format: number, schema: z.ZodType<T>) {
    this.#format = format;
    this.#schema = schema;
  }

  read(path: string): T {
    const text = readFileSync(path, 'utf8');
    try {
      const content: unknown = JSON.parse(text);
      checkFormat(path, z.object({ format: z.int() }).parse(content).format, this.#format);
      return this.#schema.parse(content);
    } catch (cause) {
      if (cause instanceof ColonnadeError) throw cause;
      // The parser's own message would quote the file, which may hold secrets.
      const detail = cause instanceof z.ZodError ? z.prettifyError(cause) : 'It is not JSON.';
      throw new ColonnadeError('F0000', `${path} is damaged`, { detail });
    }
  }

  /** Atomic and durable, and for the owner's eyes only. */
  write(path: string, content: T): void {
    const text = `${JSON.stringify({ format: this.#format, ...content }, null, 2)}\n`;
    writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
    const directory = openSync(dirname(path), 'r');
    fsyncSync(directory);
    closeSync(directory);
  }
}
