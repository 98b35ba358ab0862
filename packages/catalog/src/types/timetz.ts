import { modifier, pgType, type TypeDescription } from './description.ts';

declare module '../types.ts' {
  interface AddedTypes {
    timetz: { readonly kind: 'timetz'; readonly precision?: number };
  }
}

/** Its functions are with those of the other dates and times. */
export const timetz: TypeDescription = {
  ...pgType('timetz', 1266, 1270, 12),
  type: { kind: 'timetz' },
  category: 'D',
  spell: ({ precision }) => `time${modifier(precision)} with time zone`,
  physical: 'bytes',
  codec: 'timetz',
  zoned: 'today',
  input: (text) => `pg_read_timetz(${text}, $2, $3)`,
  cast(from, to) {
    if (to.kind === 'time') return { context: 'assignment', sql: (value) => `pg_timetz_time(${value})` };
    if (from.kind === 'time') return { context: 'implicit', sql: (value) => `pg_timetz_of_time(${value}, $2, $3)` };
    if (from.kind !== 'timestamptz') return undefined;
    return { context: 'assignment', sql: (value) => `pg_timetz_of_instant(${value}, $2)` };
  },
  odbc: { code: 12, size: 24 },
};
