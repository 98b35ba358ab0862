import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, createWriteStream, fstatSync, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { fileError } from '@colonnade/protocol';

type Bytes = NodeJS.ReadableStream | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A file that can be read any number of times. */
export class OpenFile {
  /** What the user called it. */
  readonly name: string;
  /** Unlike the user's own path, this has nothing that DuckDB would take for a wildcard, a URL or a partition. */
  readonly path: string;
  readonly #descriptor: number;

  constructor(name: string, descriptor: number) {
    this.name = name;
    this.path = `/proc/self/fd/${descriptor}`;
    this.#descriptor = descriptor;
  }

  get size(): number {
    return fstatSync(this.#descriptor).size;
  }

  read(start: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, length, start));
  }

  head(length: number): Buffer {
    return this.read(0, length);
  }

  tail(length: number): Buffer {
    return this.read(Math.max(this.size - length, 0), length);
  }

  /** The file's bytes, with `end` in place of those from `start` on. */
  async *withEnd(start: number, end: Uint8Array): AsyncGenerator<Uint8Array> {
    yield* createReadStream(this.path, { end: start - 1 });
    yield end;
  }

  endsWith(bytes: string): boolean {
    return this.tail(bytes.length).toString('latin1') === bytes;
  }

  /** `bytes` has a character for each byte. */
  startsWith(bytes: string): boolean {
    return this.head(bytes.length).toString('latin1') === bytes;
  }
}

/** Owns the files of one command. */
export class OpenFiles {
  readonly #descriptors: number[] = [];
  readonly #scratchDirectory: string;
  readonly #provided = new Map<string, () => Bytes>();

  constructor(scratchDirectory = tmpdir()) {
    this.#scratchDirectory = scratchDirectory;
  }

  /** For a file that is not on this machine. */
  provide(name: string, bytes: () => Bytes): void {
    this.#provided.set(name, bytes);
  }

  async open(name: string, path = name): Promise<OpenFile> {
    const provided = this.#provided.get(path);
    if (provided) return this.unpacked(await this.copy(name, provided()));
    try {
      const file = path === '-' ? await this.copy('standard input', process.stdin) : await this.#openPath(name, path);
      return await this.unpacked(file);
    } catch (error) {
      throw fileError(name, error);
    }
  }

  async unpacked(file: OpenFile): Promise<OpenFile> {
    return file.startsWith('\x1f\x8b') ? this.copy(file.name, createReadStream(file.path), createGunzip()) : file;
  }

  /** An empty file that has no name on disk, so it is gone however the command ends. */
  scratch(name: string): OpenFile {
    const path = join(this.#scratchDirectory, `colonnade-${randomUUID()}`);
    const descriptor = this.#own(openSync(path, 'wx+', 0o600));
    unlinkSync(path);
    return new OpenFile(name, descriptor);
  }

  async copy(name: string, bytes: Bytes, ...filters: NodeJS.ReadWriteStream[]): Promise<OpenFile> {
    const copy = this.scratch(name);
    await pipeline([bytes as NodeJS.ReadableStream, ...filters, createWriteStream(copy.path)]);
    return copy;
  }

  close(): void {
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
  }

  async #openPath(name: string, path: string): Promise<OpenFile> {
    const fd = this.#own(openSync(path, 'r'));
    if (fstatSync(fd).isFile()) return new OpenFile(name, fd);
    return this.copy(name, createReadStream(name, { fd, autoClose: false }));
  }

  #own(descriptor: number): number {
    this.#descriptors.push(descriptor);
    return descriptor;
  }
}
