// Positions in PostgreSQL's write-ahead log, as it spells them.

export function parseLsn(text: string): bigint {
  const [high, low] = text.split('/');
  return (BigInt(`0x${high}`) << 32n) | BigInt(`0x${low}`);
}

export function formatLsn(lsn: bigint): string {
  return `${(lsn >> 32n).toString(16)}/${BigInt.asUintN(32, lsn).toString(16)}`.toUpperCase();
}

export function later(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}
