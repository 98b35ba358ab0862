// The scattered parts of a row set: aligned blocks of ids, as bitmaps while they are worked on and as text at rest.

export const BLOCK_IDS = 2 ** 16;
const BLOCK_BYTES = BLOCK_IDS / 8;

/** The lowest bit of the first word stands for the first id. */
export type Bitmap = Uint32Array;

export function emptyBitmap(ids = BLOCK_IDS): Bitmap {
  return new Uint32Array(Math.ceil(ids / 32));
}

export function setBits(bits: Bitmap, start: number, end: number): void {
  for (let at = start; at < end; at = (at | 31) + 1) {
    const count = Math.min(end - at, 32 - (at & 31));
    (bits[at >>> 5] as number) |= (-1 >>> (32 - count)) << (at & 31);
  }
}

/** Adds the bits of `source` to `target`, moved by a distance that may be negative. What does not fit is left out. */
export function copyBits(source: Bitmap, target: Bitmap, distance: number): void {
  const [words, shift] = [distance >> 5, distance & 31];
  for (let at = Math.max(0, words); at < Math.min(target.length, source.length + words + 1); at++) {
    const below = shift > 0 && at > words ? (source[at - words - 1] as number) >>> (32 - shift) : 0;
    (target[at] as number) |= ((source[at - words] ?? 0) << shift) | below;
  }
}

function ones(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countBits(bits: Bitmap): { rows: number; runs: number } {
  let [rows, runs, carry] = [0, 0, 0];
  for (let at = 0; at < bits.length; at++) {
    const word = (bits[at] as number) | 0;
    rows += ones(word);
    runs += ones(word & ~((word << 1) | carry));
    carry = word >>> 31;
  }
  return { rows, runs };
}

/** Each run's first position, and the one after its last. */
export function edgesOf(bits: Bitmap): number[] {
  const edges: number[] = [];
  let carry = 0;
  for (let at = 0; at < bits.length; at++) {
    const word = (bits[at] as number) | 0;
    for (let changes = word ^ ((word << 1) | carry); changes !== 0; changes &= changes - 1)
      edges.push(32 * at + 31 - Math.clz32(changes & -changes));
    carry = word >>> 31;
  }
  if (carry) edges.push(32 * bits.length);
  return edges;
}

/** Base64 of the bitmap or, where that is shorter, of each run's first and last position in 16 bits. */
export function packBlock(bits: Bitmap, runs: number): string {
  const shorter = 4 * runs < BLOCK_BYTES && new Uint16Array(edgesOf(bits).map((edge, at) => edge - (at % 2)));
  return Buffer.from((shorter || bits).buffer).toString('base64');
}

export function unpackBlock(packed: string): Bitmap {
  const { buffer } = new Uint8Array(Buffer.from(packed, 'base64'));
  if (buffer.byteLength === BLOCK_BYTES) return new Uint32Array(buffer);
  const [ends, bits] = [new Uint16Array(buffer), emptyBitmap()];
  for (let at = 0; at < ends.length; at += 2) setBits(bits, ends[at] as number, (ends[at + 1] as number) + 1);
  return bits;
}
