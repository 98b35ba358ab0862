// The values that manifests hold.
import { isUtf8 } from 'node:buffer';
import { isWhole, type SqlType, type Value } from '@colonnade/catalog';
import { isMoment } from '../columns.ts';

/** A value that prunes: a text, or the integer as which any other is held. */
export type Ordinal = bigint | string;

const signed = (bytes: Buffer): bigint => BigInt.asIntN(8 * bytes.length, BigInt(`0x0${bytes.toString('hex')}`));

/** A lower or an upper bound. It has the width that its column had then, and a date may since have become a timestamp. */
export function ordinalOf(bytes: Buffer | null | undefined, type: SqlType): Ordinal | undefined {
  if (!bytes) return undefined;
  if (type.kind === 'text') return isUtf8(bytes) ? bytes.toString() : undefined;
  if (type.kind === 'decimal') return bytes.length > 0 ? signed(bytes) : undefined;
  if (!isWhole(type)) return undefined;
  if (bytes.length === 8) return bytes.readBigInt64LE();
  return bytes.length === 4 && !isMoment(type) ? BigInt(bytes.readInt32LE()) : undefined;
}

/** From what Avro gives. It is the same before and after a promotion of its type. */
export function partitionValue(value: unknown, type: SqlType | undefined): Value {
  if (Buffer.isBuffer(value)) return type?.kind === 'decimal' ? signed(value) : value.toString('hex');
  if (typeof value === 'number' && type && isWhole(type)) return BigInt(value);
  return value as Value;
}
