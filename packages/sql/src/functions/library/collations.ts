import { TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { quoteIfNeeded } from '../../parse/keywords.ts';
import { type Call, implicitCollation } from '../../plan/expression.ts';
import { constantOf, literal } from '../constructors.ts';
import { type Definition, define, type Template } from '../definition.ts';
import { INDETERMINATE, isCollatable } from '../types/collation.ts';
import { eachElement } from './casts.ts';
import { construct } from './logic.ts';

/** The locales that sort otherwise than their language does, by the names that DuckDB has for their orders. */
const VARIANTS: readonly (readonly [RegExp, string])[] = [
  [/^fr-CA/, 'fr_ca'],
  [/^fa-AF/, 'fa_af'],
  [/^zh-Hant/, 'zh_tw'],
  [/^sr-Latn/, 'hr'],
  [/^bs-Cyrl/, 'sr'],
];

/** DuckDB gives a name that it does not know the root order, which is right for a language with no rules of its own. */
function orderOf(call: Call): string {
  const tag = String(constantOf(call.args[1]));
  return VARIANTS.find(([pattern]) => pattern.test(tag))?.[1] ?? tag.replace(/[^a-z].*/s, '');
}

const eachText = ({ type }: Call, sql: (text: string) => string): Template => eachElement('$1', type, sql);

export const COLLATIONS: readonly Definition[] = [
  construct('collate', '($1)', { postgres: 'same', clickhouse: '($1)', fold: (_, value) => value }),
  // ICU's key is in hex digits, which sort after a space. Bytes then break ties, as in PostgreSQL.
  construct('collation key', undefined, {
    kernel: (call) => eachText(call, (text) => `(icu_sort_key(${text}, '${orderOf(call)}') || ' ' || ${text})`),
  }),
  construct('value of collation key', undefined, {
    kernel: (call) => eachText(call, (key) => `pg_substr(${key}, pg_strpos(${key}, ' ') + 1)`),
  }),
  define('pg_collation_for(any): text', {
    takesUnknown: true,
    expand({ environment: { collation, catalog } }, { type }) {
      if (!isCollatable(type) && type.kind !== 'citext')
        throw new ColonnadeError('42804', `collations are not supported by type ${typeName(type)}`);
      if (collation === INDETERMINATE || (type.kind === 'unknown' && !collation)) return literal(TEXT, null);
      const mark = implicitCollation(collation) ?? 'default';
      return literal(TEXT, (mark.includes('=') && catalog?.collationName(mark)) || quoteIfNeeded(mark));
    },
  }),
];
