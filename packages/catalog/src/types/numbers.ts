import { BIGINT, BOOLEAN, DOUBLE, INTEGER, NUMERIC, REAL, SMALLINT } from '../types.ts';
import { ladder, pgType, type TypeDescription } from './description.ts';

const engineText = (value: string): string => `${value}::VARCHAR`;

const NUMBER = { category: 'N', cast: ladder('smallint', 'integer', 'bigint', 'numeric', 'real', 'double') };
const WHOLE = { ...NUMBER, hashFamily: 'exact', output: engineText };
const FLOAT = { ...NUMBER, hashFamily: 'float', equality: 'loose' } as const;
const EXACT = {
  ...pgType('numeric', 1700, 1231, -1),
  ...NUMBER,
  type: NUMERIC,
  hashFamily: 'exact',
  storage: 'm',
  output: (value: string) => `pg_number_text(${value})`,
};

export const NUMBERS = {
  boolean: {
    ...pgType('bool', 16, 1000, 1),
    type: BOOLEAN,
    category: 'B',
    preferred: true,
    physical: 'boolean',
    cast: (from, to) => {
      if (from.kind === 'integer' || to.kind === 'integer') return { context: 'explicit' };
      return to.kind === 'text' ? { context: 'assignment', sql: engineText } : undefined;
    },
    fileTypes: ['BOOLEAN'],
    lacksExtremes: true,
  },
  smallint: {
    ...pgType('int2', 21, 1005, 2),
    ...WHOLE,
    type: SMALLINT,
    physical: 'smallint',
    fileTypes: ['TINYINT', 'UTINYINT', 'SMALLINT'],
  },
  integer: {
    ...pgType('int4', 23, 1007, 4),
    ...WHOLE,
    type: INTEGER,
    physical: 'integer',
    fileTypes: ['USMALLINT', 'INTEGER'],
  },
  bigint: {
    ...pgType('int8', 20, 1016, 8),
    ...WHOLE,
    type: BIGINT,
    physical: 'bigint',
    fileTypes: ['UINTEGER', 'BIGINT'],
  },
  real: { ...pgType('float4', 700, 1021, 4), ...FLOAT, type: REAL, physical: 'real', fileTypes: ['FLOAT'] },
  double: {
    ...pgType('float8', 701, 1022, 8),
    ...FLOAT,
    type: DOUBLE,
    preferred: true,
    spell: () => 'double precision',
    physical: 'double',
    fileTypes: ['DOUBLE'],
  },
  numeric: { ...EXACT, physical: 'numeric', sentAsText: true },
  decimal: {
    ...EXACT,
    spell: (type) =>
      type.kind === 'decimal' ? `numeric(${type.declared ?? type.precision},${type.scale})` : 'numeric',
    physical: 'decimal',
  },
} satisfies Record<string, TypeDescription>;
