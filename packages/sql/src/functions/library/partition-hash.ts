import { argumentType, type Definition, define } from '../definition.ts';
import { isInteger } from '../types/categories.ts';

export const HASH_KEY = 'hash key';
/** The position of the partition that takes a hash, among those that its second argument lists, or -1. */
export const HASH_PARTITION = 'hash partition';

export const PARTITION_HASH: readonly Definition[] = [
  define(`${HASH_KEY}(bigint, any): bigint`, {
    key: HASH_KEY,
    internal: true,
    safe: true,
    takesNull: true,
    kernel: (call) => `pg_hash_key($1, $2${isInteger(argumentType(call, 1)) ? '::BIGINT' : ''})`,
  }),
  define(`${HASH_PARTITION}(bigint, text): integer`, {
    key: HASH_PARTITION,
    internal: true,
    safe: true,
    kernel: 'pg_hash_partition($1, $2)',
  }),
];
