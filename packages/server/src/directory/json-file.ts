import { hash } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ColonnadeError, checkFormat, hasCode } from '@colonnade/protocol';
import { z } from 'zod';

/** A kind of small JSON file, with a format version. */
export class JsonFile<T extends object> {
  readonly #format: number;
  readonly #schema: z.ZodType<T>;
  readonly #checksummed: boolean;

  /** One that people may edit has no checksum. */
  constructor(format: number, schema: z.ZodType<T>, { checksummed = false } = {}) {
    this.#checksummed = checksummed;
    this.#format = format;
    this.#schema = schema;
  }

  read(path: string): T {
    const text = readFileSync(path, 'utf8');
    try {
      const { checksum, ...content } = JSON.parse(text) as Record<string, unknown>;
      checkFormat(path, z.object({ format: z.int() }).parse(content).format, this.#format);
      if (checksum !== undefined && checksum !== checksumOf(content))
        throw damaged(path, 'It does not match its checksum.');
      return this.#schema.parse(content);
    } catch (cause) {
      if (cause instanceof ColonnadeError) throw cause;
      // The parser's own message would quote the file, which may hold secrets.
      throw damaged(path, cause instanceof z.ZodError ? z.prettifyError(cause) : 'It is not JSON.');
    }
  }

  /** For a file that can be done without. */
  readIfSound(path: string): T | undefined {
    try {
      return existsSync(path) ? this.read(path) : undefined;
    } catch (error) {
      if (hasCode(error, 'F0000', '55000')) return undefined;
      throw error;
    }
  }

  /** Atomic and durable, and for the owner's eyes only. */
  write(path: string, content: T): void {
    const stored = { format: this.#format, ...content };
    const checksum = this.#checksummed ? checksumOf(stored) : undefined;
    const text = `${JSON.stringify({ ...stored, checksum }, null, 2)}\n`;
    writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
    const directory = openSync(dirname(path), 'r');
    fsyncSync(directory);
    closeSync(directory);
  }
}

function checksumOf(content: object): string {
  return hash('sha1', JSON.stringify(content)).slice(0, 16);
}

function damaged(path: string, detail: string): ColonnadeError {
  return new ColonnadeError('F0000', `${path} is damaged`, {
    detail,
    hint: 'Mend it, or put back a sound copy of that one file. Keep the rest of the directory as it is.',
  });
}
