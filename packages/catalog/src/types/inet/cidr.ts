import { pgType, type TypeDescription } from '../description.ts';
import { inet } from './inet.ts';

declare module '../../types.ts' {
  interface AddedTypes {
    cidr: { readonly kind: 'cidr' };
  }
}

/** It is held as the `inet` that it equals, and its functions are listed with that type's. */
export const cidr: TypeDescription = {
  ...pgType('cidr', 650, 651, -1),
  type: { kind: 'cidr' },
  category: 'I',
  storage: 'm',
  physical: 'bytes',
  codec: 'cidr',
  hashFamily: 'inet',
  comparedAs: inet.type,
  cast(from, to) {
    if (to.kind === 'inet') return { context: 'implicit', sql: (value) => value };
    return from.kind === 'inet' ? { context: 'assignment', sql: (value) => `pg_cidr_of(${value})` } : undefined;
  },
  odbc: { code: 12, size: 49 },
};
