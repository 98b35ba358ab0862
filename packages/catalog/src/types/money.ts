import { pgType, safe, type TypeDescription } from './description.ts';

declare module '../types.ts' {
  interface AddedTypes {
    money: { readonly kind: 'money' };
  }
}

const FACTORS = { smallint: 'BIGINT', integer: 'BIGINT', bigint: 'BIGINT', real: 'DOUBLE', double: 'DOUBLE' };

const scalings = Object.entries(FACTORS).flatMap(([type, wide]) => [
  [`*(money, ${type}): money`, { kernel: `pg_money_multiply($1, $2::${wide})` }],
  [`*(${type}, money): money`, { kernel: `pg_money_multiply($2, $1::${wide})` }],
  [`/(money, ${type}): money`, { kernel: `pg_money_divide($1, $2::${wide})` }],
]);

export const money: TypeDescription = {
  ...pgType('money', 790, 791, 8),
  type: { kind: 'money' },
  category: 'N',
  physical: 'bytes',
  codec: 'money',
  cast(from, to) {
    if (to.kind === 'numeric') return { context: 'assignment', sql: (value) => `pg_money_numeric(${value})` };
    const converts = ['integer', 'bigint', 'numeric'].includes(from.kind);
    return converts ? { context: 'assignment', sql: (value) => `pg_money_of(${value})` } : undefined;
  },
  functions: {
    heading: 'Money',
    entries: {
      '+(money, money): money': { kernel: 'pg_money_add($1, $2)' },
      '-(money, money): money': { kernel: 'pg_money_subtract($1, $2)' },
      ...Object.fromEntries(scalings),
      '/(money, money): double': { kernel: 'pg_money_ratio($1, $2)' },
      'cash_words(money): text': safe('pg_money_words($1)'),
      'cashlarger(money, money): money': safe('(CASE WHEN $1 > $2 THEN $1 WHEN $1 <= $2 THEN $2 END)'),
      'cashsmaller(money, money): money': safe('(CASE WHEN $1 < $2 THEN $1 WHEN $1 >= $2 THEN $2 END)'),
    },
  },
  odbc: { code: 12, size: 27 },
};
