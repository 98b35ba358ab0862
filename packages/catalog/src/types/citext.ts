import type { SqlType } from '../types.ts';
import { FIRST_USER_OID } from './defined.ts';
import { type Cast, pgType, type TypeDescription } from './description.ts';

declare module '../types.ts' {
  interface AddedTypes {
    citext: { readonly kind: 'citext' };
  }
}

/** As any string type, it converts to and from every type. */
function cast(from: SqlType, to: SqlType): Cast {
  if (from.kind !== 'citext' || to.kind === 'char') return { context: 'assignment' };
  return { context: to.kind === 'text' || to.kind === 'varchar' ? 'implicit' : 'explicit' };
}

/** An extension's type has no fixed OID in PostgreSQL, so drivers look it up by name. */
export const citext: TypeDescription = {
  ...pgType('citext', FIRST_USER_OID - 2, FIRST_USER_OID - 1, -1),
  type: { kind: 'citext' },
  category: 'S',
  physical: 'bytes',
  codec: 'citext',
  key: 'codec',
  equality: 'loose',
  unbounded: true,
  local: true,
  cast,
};
