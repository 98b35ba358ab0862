// A segment that is open for scans, and the checks that keep what they read true.
import { crc32 } from 'node:zlib';
import type { SegmentFile } from '@colonnade/catalog';
import { diskReads, expandedCache, MappedFile } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import { SegmentIndexes } from './indexes.ts';
import { type OpenSegment, type ScanRequest, type SegmentScan, type SegmentView, scanSegment } from './scan.ts';
import { decodeSegment } from './segment.ts';
import type { SegmentSidecars, Sidecars } from './sidecars.ts';

export type SegmentName = Pick<SegmentFile, 'id' | 'checksum'>;

export interface CheckedScan extends SegmentScan {
  /** Throws unless the rows that have been read so far can be believed. It takes what `MappedFile.isIntact` does. */
  checkUnchanged(reads?: number): Promise<void>;
}

type Source = Pick<MappedFile, 'path' | 'bytes' | 'verify' | 'isCurrent' | 'isIntact' | 'close'>;

export class SegmentReader {
  readonly checksum: number;
  /** Fails if the segment is damaged. */
  readonly opened: Promise<OpenSegment>;
  readonly #id: string;
  readonly #source: Source;
  readonly #sidecars: SegmentSidecars | undefined;
  #batches: OpenSegment['batches'] = [];

  private constructor(name: SegmentName, source: Source, sidecars?: Sidecars) {
    this.checksum = name.checksum;
    this.#id = name.id;
    this.#source = source;
    this.#sidecars = sidecars?.of(name, () => this.#checkUnchanged(diskReads()));
    this.opened = this.#open();
    this.opened.catch(() => source.close());
  }

  static ofFile(name: SegmentName, path: string, sidecars: Sidecars): SegmentReader {
    return new SegmentReader(name, new MappedFile(path), sidecars);
  }

  /** The bytes are the process's own, so nothing changes them once they are verified. */
  static ofBlob(name: SegmentName, path: string, bytes: Uint8Array): SegmentReader {
    const verify = async (checksum: number): Promise<boolean> => crc32(bytes) === checksum;
    return new SegmentReader(name, {
      path,
      bytes,
      verify,
      isCurrent: () => true,
      isIntact: async () => true,
      close() {},
    });
  }

  isCurrent(): boolean {
    return this.#source.isCurrent();
  }

  async scan(view: SegmentView, request: ScanRequest): Promise<CheckedScan> {
    try {
      return { ...(await scanSegment(await this.opened, view, request)), checkUnchanged: this.#checkUnchanged };
    } catch (error) {
      // Bytes that change while they are read can cause any error.
      await this.#checkUnchanged(diskReads());
      throw error;
    }
  }

  /** The next reader of the segment expands it afresh, so nothing outlives the bytes that were verified. */
  forgetExpanded(): void {
    expandedCache.forget(this.#batches.map(({ chunk }) => chunk));
  }

  close(): void {
    this.#source.close();
    this.#sidecars?.close();
  }

  async #open(): Promise<OpenSegment> {
    if (!(await this.#source.verify(this.checksum))) throw damaged(this.#id, this.#source.path);
    // It was removed, and so closed, while it was being verified.
    if (this.#source.bytes.length === 0) throw absent(this.#id);
    const contents = decodeSegment(this.#id, this.#source.bytes);
    this.#batches = contents.batches;
    await this.#checkUnchanged();
    return { ...contents, indexes: new SegmentIndexes(contents, this.#sidecars) };
  }

  readonly #checkUnchanged = async (reads?: number): Promise<void> => {
    if (!(await this.#source.isIntact(reads))) throw damaged(this.#id, this.#source.path, 'changed while it was read');
  };
}

export function absent(id: string): ColonnadeError {
  return new ColonnadeError('58P01', `segment ${id} is not on this node`);
}

export function damaged(id: string, place: string, fault = 'does not match its checksum'): ColonnadeError {
  return new ColonnadeError('XX001', `segment ${id} is damaged: ${place} ${fault}`, {
    hint: 'Run "colonnade check --repair". If no sound copy is left, restore the table from a backup, or keep its other rows with "colonnade check --discard-lost".',
  });
}
