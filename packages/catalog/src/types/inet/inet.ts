import { pgType, type TypeDescription } from '../description.ts';
import { INET_FUNCTIONS } from './functions.ts';

declare module '../../types.ts' {
  interface AddedTypes {
    inet: { readonly kind: 'inet' };
  }
}

export const inet: TypeDescription = {
  ...pgType('inet', 869, 1041, -1),
  type: { kind: 'inet' },
  category: 'I',
  preferred: true,
  storage: 'm',
  physical: 'bytes',
  codec: 'inet',
  // Unlike its output, a cast to text always shows the prefix.
  cast: (_, to) =>
    to.kind === 'text' ? { context: 'assignment', sql: (value) => `pg_inet_with_prefix(${value})` } : undefined,
  functions: { heading: 'Network addresses', entries: INET_FUNCTIONS },
  odbc: { code: 12, size: 49 },
};
