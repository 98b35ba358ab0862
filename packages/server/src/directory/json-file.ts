import { hash } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Format, type Infer } from '@colonnade/catalog';
import { ColonnadeError, checkFormat, hasCode } from '@colonnade/protocol';
import { z } from 'zod';

/** A kind of small JSON file, with a format version. */
export class JsonFile<S extends z.ZodObject> {
  readonly format: Format<S>;
  readonly #checksummed: boolean;

  /** One that people may edit has no checksum. */
  constructor(format: number, schema: S, { checksummed = false } = {}) {
    this.#checksummed = checksummed;
    this.format = new Format(format, schema);
  }

  read(path: string): z.infer<S> {
    return this.parse(path, readFileSync(path, 'utf8'));
  }

  /** `path` is only for errors. */
  parse(path: string, text: string): z.infer<S> {
    try {
      const { checksum, ...content } = JSON.parse(text) as Record<string, unknown>;
      const { format, ...stored } = content;
      checkFormat(path, z.int().parse(format), this.format.version);
      if (checksum !== undefined && checksum !== checksumOf(content))
        throw damaged(path, 'It does not match its checksum.');
      return this.format.read(path, stored) as z.infer<S>;
    } catch (cause) {
      if (cause instanceof ColonnadeError) throw cause.code === 'XX001' ? damaged(path, cause.detail) : cause;
      // The parser's own message would quote the file, which may hold secrets.
      throw damaged(path, cause instanceof z.ZodError ? 'It has no format version.' : 'It is not JSON.');
    }
  }

  /** For a file that can be done without. */
  readIfSound(path: string): z.infer<S> | undefined {
    try {
      return existsSync(path) ? this.read(path) : undefined;
    } catch (error) {
      if (hasCode(error, 'F0000', '55000')) return undefined;
      throw error;
    }
  }

  print(content: Infer<S>): string {
    const stored = { format: this.format.version, ...(this.format.stored(content) as object) };
    const checksum = this.#checksummed ? checksumOf(stored) : undefined;
    return `${JSON.stringify({ ...stored, checksum }, null, 2)}\n`;
  }

  /** Atomic and durable, and for the owner's eyes only. */
  write(path: string, content: Infer<S>): void {
    writeFileSync(`${path}.new`, this.print(content), { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
    syncFolder(dirname(path));
  }
}

export function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function checksumOf(content: object): string {
  return hash('sha1', JSON.stringify(content)).slice(0, 16);
}

function damaged(path: string, detail: string | undefined): ColonnadeError {
  return new ColonnadeError('F0000', `${path} is damaged`, {
    detail,
    hint: 'Mend it, or put back a sound copy of that one file. Keep the rest of the directory as it is.',
  });
}
