import { pgType, safe, type TypeDescription } from './description.ts';

declare module '../types.ts' {
  interface AddedTypes {
    macaddr: { readonly kind: 'macaddr' };
  }
}

export const macaddr: TypeDescription = {
  ...pgType('macaddr', 829, 1040, 6),
  type: { kind: 'macaddr' },
  category: 'U',
  physical: 'bytes',
  codec: 'macaddr',
  functions: {
    heading: 'MAC addresses',
    entries: {
      '~(macaddr): macaddr': safe('pg_macaddr_not($1)'),
      '&(macaddr, macaddr): macaddr': safe('pg_macaddr_and($1, $2)'),
      '|(macaddr, macaddr): macaddr': safe('pg_macaddr_or($1, $2)'),
      'trunc(macaddr): macaddr': safe('pg_macaddr_trunc($1)'),
    },
  },
  odbc: { code: 12, size: 17 },
  lacksExtremes: true,
};
