const bits = (value: bigint, count: number): (0 | null)[] =>
  Array.from({ length: count }, (_, at) => ((value >> BigInt(at)) & 1n ? 0 : null));

/** The elements of a plain array that, as a list, is the stored form of `[0:0]={7}` (docs/formats.md). */
export const SPELLED_HEADER: (number | null)[] = [
  ...bits(0x6a09e667f3bcc908n, 64),
  ...bits(1n, 3),
  ...[...bits(1n, 6), ...bits(1n, 1)],
  ...bits(0n, 6),
  7,
];
