import { BIGINT, INTEGER, type Share, type SqlType } from '@colonnade/catalog';
import { call, literal, textLiteral } from '../../functions/constructors.ts';
import { HASH_KEY, HASH_PARTITION } from '../../functions/library/partition-hash.ts';
import type { Expression } from '../../plan/expression.ts';

export type HashShare = Extract<Share, { kind: 'hash' }>;

const HASHED: readonly SqlType['kind'][] = [
  'boolean',
  'smallint',
  'integer',
  'bigint',
  'text',
  'varchar',
  'char',
  'bytea',
  'uuid',
  'date',
  'time',
  'timestamp',
  'timestamptz',
];

/** Whether the kernel hashes its values as PostgreSQL does. */
export const hashesAsPostgres = ({ kind, domain }: SqlType): boolean =>
  HASHED.includes(kind) && (domain ?? 'name') === 'name';

/** The position of the share that takes a key, or -1. */
export function hashFinder(shares: readonly HashShare[], keys: readonly Expression[]): Expression {
  const hash = keys.reduce((known: Expression, key) => call(HASH_KEY, [known, key], BIGINT), literal(BIGINT, 0n));
  const list = shares.map(({ modulus, remainder }) => `${modulus} ${remainder} `).join('');
  return call(HASH_PARTITION, [hash, textLiteral(list)], INTEGER);
}

/** Of any two moduli of one table, the smaller divides the greater. */
export function hashesOverlap(a: HashShare, b: HashShare): boolean {
  const modulus = Math.min(a.modulus, b.modulus);
  return a.remainder % modulus === b.remainder % modulus;
}
