import { closeSync, fstatSync, openSync } from 'node:fs';
import { native } from './addon.ts';

export interface MappedFile {
  /** Read-only: a write ends the process. The file must not shrink while it is mapped. */
  readonly bytes: Uint8Array;
  /**
   * Frees the pages now, or as soon as the queries that are scanning them end. Every view of them becomes empty,
   * and a later query over one fails. Without it, they are freed when the last view is collected.
   */
  close(): void;
  /** CRC-32, computed off the event loop. */
  checksum(): Promise<number>;
}

export function mapFile(path: string): MappedFile {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const buffer = size === 0 ? new ArrayBuffer(0) : native((addon) => addon.map(descriptor, size));
    const bytes = new Uint8Array(buffer);
    return {
      bytes,
      close: () => native((addon) => addon.unmap(buffer)),
      checksum: () => native((addon) => addon.checksum(bytes)),
    };
  } finally {
    closeSync(descriptor);
  }
}
