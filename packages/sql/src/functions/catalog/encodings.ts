// The names and numbers of PostgreSQL's encodings. Tools list them all, though only UTF8 can be used here.
import { INTEGER, TEXT, UTF8_ENCODING } from '@colonnade/catalog';
import { isNull, literal, raise, textLiteral } from '../constructors.ts';
import type { Definition } from '../definition.ts';
import { expanding } from './arguments.ts';
import { type LookUpTable, lookUp } from './look-up.ts';

/** In the order of their numbers. */
const NAMES = `SQL_ASCII EUC_JP EUC_CN EUC_KR EUC_TW EUC_JIS_2004 UTF8 MULE_INTERNAL LATIN1 LATIN2 LATIN3 LATIN4 LATIN5
  LATIN6 LATIN7 LATIN8 LATIN9 LATIN10 WIN1256 WIN1258 WIN866 WIN874 KOI8R WIN1251 WIN1252 ISO_8859_5 ISO_8859_6
  ISO_8859_7 ISO_8859_8 WIN1250 WIN1253 WIN1254 WIN1255 WIN1257 KOI8U SJIS BIG5 GBK UHC GB18030 JOHAB
  SHIFT_JIS_2004`.split(/\s+/);
const BY_NUMBER: LookUpTable = new Map(NAMES.entries());
const BY_LETTERS: LookUpTable = new Map([
  ...NAMES.map((name, number) => [name.replaceAll('_', ''), BigInt(number)] as const),
  ['UNICODE', BigInt(UTF8_ENCODING)],
]);

export const ENCODINGS: readonly Definition[] = [
  expanding('pg_encoding_to_char(integer): text', ({ call }, number) => {
    const name = call('coalesce', lookUp(BY_NUMBER, number, TEXT), textLiteral(''));
    return call('case', isNull(number), literal(TEXT, null), name);
  }),
  expanding('pg_char_to_encoding(text): integer', ({ call }, name) => {
    const letters = call('regexp_replace', call('upper', name), ...['[^A-Z0-9]', '', 'g'].map(textLiteral));
    const other = raise(
      '0A000',
      'pg_char_to_encoding of other than the usual name of an encoding is not supported',
      INTEGER,
    );
    return call(
      'case',
      isNull(name),
      literal(INTEGER, null),
      call('coalesce', lookUp(BY_LETTERS, letters, INTEGER), other),
    );
  }),
];
