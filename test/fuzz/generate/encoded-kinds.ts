// The types that are held as bytes in their own order: networks, money, zoned times and ranges.

interface EncodedKind {
  /** Its constants have the first. */
  types: string[];
  values: string[];
  /** Expressions of the kind. One made of an `{int}` comes first. */
  forms: string[];
  tests: string[];
  /** PostgreSQL has no `min` or `max` of it. */
  lacksExtremes?: boolean;
}

const rangeTests = (kind: string) => ['@>', '&&', '&<', '-|-'].map((operator) => `({${kind}} ${operator} {${kind}})`);

const KINDS = {
  inet: {
    types: ['inet', 'cidr'],
    values: ['10.0.0.0/8', '10.0.0.0/9', '10.0.0.1/32', '10.1.0.0/16', '0.0.0.0/0', '::/0', '2001:db8::/32'],
    forms: ["(inet '10.0.0.3' + ({int} % 3)::int)", 'network({inet})', 'set_masklen({inet}, 8)', 'broadcast({inet})'],
    tests: ['({inet} <<= {inet})', '({inet} && {inet})'],
  },
  macaddr: {
    types: ['macaddr'],
    values: ['08:00:2b:00:00:01', '08002b000001', '08:00:2b:00:00:00', 'ff:ff:ff:ff:ff:ff', '00:00:00:00:00:00'],
    forms: ["('8:0:2b:0:0:' || abs({int} % 3))::macaddr", 'trunc({macaddr})', '({macaddr} & {macaddr})'],
    tests: [],
    lacksExtremes: true,
  },
  money: {
    types: ['money'],
    values: ['0', '1', '$1.00', '-1', '2.56', '(0.01)', '1,000'],
    forms: ['({int})::bigint::money', '({money} - {money})', '({money} * 2)', '({money} / 3)'],
    tests: ['(({money})::numeric > {decimal})'],
  },
  timetz: {
    types: ['timetz', 'timetz(0)'],
    values: ['10:00+00', '12:00+02', '10:00+02', '00:00+15', '24:00-15', '09:59:59.5+00'],
    forms: ["(timetz '10:00+00' + {int} * interval '1 hour')", "({timetz} AT TIME ZONE 'UTC')"],
    tests: ["(({timetz})::time > '10:00')"],
  },
  int4range: {
    types: ['int4range'],
    values: ['empty', '(,)', '[1,3)', '[1,2]', '[3,5)', '(,3)', '[2,)'],
    forms: ['int4range(({int} % 3)::int, 3)', '({int4range} * {int4range})', 'range_merge({int4range}, {int4range})'],
    tests: [...rangeTests('int4range'), '({int4range} @> ({int} % 7)::int)'],
    lacksExtremes: true,
  },
  // Its bounds bring NaN and the infinities into arithmetic, which the kind `decimal` cannot: a numeric(9,2) has none.
  numrange: {
    types: ['numrange'],
    values: ['empty', '[1,2.5)', '[2.5,3]', '(2.5,Infinity]', '[-Infinity,0)', '[0,NaN]', '[NaN,)'],
    forms: [
      'numrange({int}, NULL)',
      '({numrange} * {numrange})',
      'numrange(- upper({numrange}) * lower({numrange}), NULL)',
    ],
    tests: [...rangeTests('numrange'), '(lower({numrange}) + upper({numrange}) > {decimal})'],
    lacksExtremes: true,
  },
} satisfies Record<string, EncodedKind>;

export type Encoded = keyof typeof KINDS;
export const ENCODED: Record<string, EncodedKind | undefined> = KINDS;

/** One thing of each kind. */
export function ofEncoded<T>(pick: (kind: EncodedKind) => T): Record<Encoded, T> {
  return Object.fromEntries(Object.entries(KINDS).map(([name, kind]) => [name, pick(kind)])) as Record<Encoded, T>;
}
