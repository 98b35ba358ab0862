// The slot hash as docs/formats.md gives it, to hold the kernel's against.
import { SLOT_COUNT, type SqlType, type Value } from '@colonnade/catalog';

type Key = readonly { readonly type: SqlType; readonly value: Value }[];

export function documentedSlotOf(key: Key): number {
  return Number(hashOf(key) % BigInt(SLOT_COUNT));
}

/** 64 bits. */
function hashOf(key: Key): bigint {
  const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
  let hash = 0xcbf29ce484222325n;
  for (const { type, value } of key) {
    for (const byte of canonicalBytes(type, value)) hash = wrap((hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  hash = wrap((hash ^ (hash >> 33n)) * 0xff51afd7ed558ccdn);
  hash = wrap((hash ^ (hash >> 33n)) * 0xc4ceb9fe1a85ec53n);
  return hash ^ (hash >> 33n);
}

function canonicalBytes(type: SqlType, value: Value): Uint8Array {
  if (value === null) return new Uint8Array();
  if (typeof value === 'boolean') return littleEndian(BigInt(value), 8);
  if (typeof value === 'bigint') return exactBytes(value, type.kind === 'decimal' ? -type.scale : 0);
  if (typeof value === 'number') {
    if (Number.isNaN(value)) return littleEndian(0x7ff8000000000000n, 8);
    return new Uint8Array(Float64Array.of(value === 0 ? 0 : value).buffer);
  }
  switch (type.kind) {
    case 'numeric': {
      const [whole, fraction = ''] = value.split('.');
      return exactBytes(BigInt(`${whole}${fraction}`), -fraction.length);
    }
    case 'interval': {
      const [months = 0n, days = 0n, microseconds = 0n] = value.split(' ').map(BigInt);
      return littleEndian((months * 30n + days) * 86_400_000_000n + microseconds, 16);
    }
    case 'uuid':
    case 'bytea':
      return Buffer.from(value.replaceAll('-', ''), 'hex');
    default:
      return Buffer.from(value);
  }
}

/** A whole number that fits 64 bits is those 8 bytes. Any other is its digits, less trailing zeros, and exponent. */
function exactBytes(digits: bigint, exponent: number): Uint8Array {
  if (digits === 0n) return littleEndian(0n, 8);
  if (digits % 10n === 0n) return exactBytes(digits / 10n, exponent + 1);
  const whole = exponent >= 0 ? digits * 10n ** BigInt(exponent) : undefined;
  if (whole !== undefined && BigInt.asIntN(64, whole) === whole) return littleEndian(whole, 8);
  return Buffer.concat([littleEndian(digits, 16), littleEndian(BigInt(exponent), 2)]);
}

function littleEndian(value: bigint, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, index) => Number(BigInt.asUintN(8, value >> BigInt(8 * index))));
}
