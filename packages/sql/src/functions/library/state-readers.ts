import { type Definition, define } from '../definition.ts';

/** The last step of the aggregates that keep their state in bytes. The text names the statistic that is wanted. */
export const STATE_READERS: readonly Definition[] = [
  define('float_statistic(bytea, text): double', { internal: true }),
  define('exact_statistic(bytea, text): numeric', { internal: true }),
  define('statistic_of_sums(bigint, numeric, numeric, text): numeric', { internal: true }),
  define('sketch_count(bytea): bigint', { internal: true }),
];
