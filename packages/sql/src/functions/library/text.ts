import { TEXT } from '@colonnade/catalog';
import { quotedKeywords } from '../../parse/keywords.ts';
import type { Call, Expression } from '../../plan/expression.ts';
import { call, constantOf, TRUE, textLiteral } from '../constructors.ts';
import { alias, type Builder, type Definition, define } from '../definition.ts';
import { withAsciiTwin } from './by-collation.ts';
import { outputText } from './output.ts';

const SAFE = { safe: true };
const PUSHED = { safe: true, postgres: 'same' } as const;
const SPACE = textLiteral(' ');
/** Folding holds up the event loop, and a chain of subqueries can double a text at each step. */
const LONGEST_FOLDED = 2 ** 20;

/** DuckDB's search is quicker, but would go through one long text for each of a vector's rows without a pause. */
const seeksConstant = ({ args }: Call): boolean => typeof constantOf(args[1]) === 'string';

const mayQuoteName = ({ args }: Call): boolean => String(constantOf(args[0]) ?? 'I').includes('I');

export function outputTexts(build: Builder, values: readonly Expression[]): Expression {
  return call(
    'array',
    values.map((value) => outputText(build, value)),
    { kind: 'array', element: TEXT },
  );
}

const concatenateAsText = {
  expand: (build: Builder, a: Expression, b: Expression) => build.call('||', build.cast(a, TEXT), build.cast(b, TEXT)),
};

const assembling = [
  define('||(text, text): text', {
    kernel: '($1 || $2)',
    ...PUSHED,
    fold: (_, a, b) => (String(a).length + String(b).length > LONGEST_FOLDED ? undefined : `${a}${b}`),
    clickhouse: 'concat($1*)',
  }),
  define('||(text, anynonarray): text', concatenateAsText),
  define('||(anynonarray, text): text', concatenateAsText),
  define('concat(any...): text', {
    expand: (build, ...values) => build.call('concat texts', ...values.map((value) => outputText(build, value))),
  }),
  define('concat texts(text...): text', {
    internal: true,
    takesNull: true,
    ...PUSHED,
    kernel: 'concat($1*)',
    colonnade: '"concat"($1*)',
  }),
  define('concat_ws(text, any...): text', {
    expand: (build, separator, ...values) => build.call('array_to_string', outputTexts(build, values), separator),
  }),
  ...['format(text): text', 'format(text, any...): text'].map((signature) =>
    define(signature, {
      expand: (build, format, ...values) => build.call('format texts', format, outputTexts(build, values)),
    }),
  ),
  define('format texts(text, text[]): text', {
    internal: true,
    kernel: (call) => `pg_format($1, $2, '${mayQuoteName(call) ? quotedKeywords().join(' ') : ''}')`,
  }),
  define('repeat(text, integer): text'),
  ...['lpad', 'rpad'].flatMap((name) => [
    define(`${name}(text, integer, text): text`, { postgres: 'same' }),
    alias(`${name}(text, integer): text`, name, SPACE),
  ]),
  define('quote_literal(text): text', SAFE),
  define('quote_literal(any): text', {
    expand: (build, value) => build.call('quote_literal', build.cast(value, TEXT)),
  }),
  define('quote_nullable(any): text', {
    expand: (build, value) => build.call('coalesce', build.call('quote_literal', value), textLiteral('NULL')),
  }),
];

const measuring = [
  define('length(text): integer', { kernel: 'length($1)::$T', ...PUSHED, clickhouse: 'toInt64(lengthUTF8($1))' }),
  alias('char_length(text): integer', 'length'),
  alias('character_length(text): integer', 'length'),
  define('octet_length(text): integer', {
    expand: (build, text) => build.call('length', build.call('utf8 bytes', outputText(build, text))),
  }),
  define('utf8 bytes(text): bytea', {
    internal: true,
    safe: true,
    kernel: 'encode($1)',
    colonnade: `"convert_to"($1, 'UTF8')`,
  }),
  define('bit_length(text): integer', { kernel: '(strlen($1) * 8)::$T' }),
  define('strpos(text, text): integer', {
    kernel: (call) => (seeksConstant(call) ? 'strpos($1, $2)::$T' : 'pg_strpos($1, $2)'),
    ...PUSHED,
  }),
  alias('position(text, text): integer', 'strpos'),
  define('starts_with(text, text): boolean', { kernel: 'starts_with($1, $2)', safe: true, postgres: 'same' }),
  alias('^@(text, text): boolean', 'starts_with'),
  define('ascii(text): integer', { kernel: 'ascii($1)', safe: true }),
];

const cutting = [
  define('substr(text, integer): text', PUSHED),
  define('substr(text, integer, integer): text', { postgres: 'same' }),
  alias('substring(text, integer): text', 'substr'),
  alias('substring(text, integer, integer): text', 'substr'),
  define('left(text, integer): text', PUSHED),
  define('left_bytes(text, integer): text', { internal: true, safe: true, formula: () => 'pg_left_bytes($1, $2)' }),
  define('right(text, integer): text', PUSHED),
  ...['btrim', 'ltrim', 'rtrim'].flatMap((name) => [
    define(`${name}(text, text): text`, PUSHED),
    alias(`${name}(text): text`, name, SPACE),
  ]),
  alias('parse_ident(text): text[]', 'parse_ident', TRUE),
  define('parse_ident(text, boolean): text[]'),
  define('split_part(text, text, integer): text', { postgres: 'since 14' }),
  define('string_to_array(text, text): text[]', {
    takesNull: true,
    safe: true,
    kernel: 'pg_string_to_array($1, $2, NULL)',
  }),
  define('string_to_array(text, text, text): text[]', { takesNull: true, safe: true }),
  define('string_to_table(text, text): setof text', { takesNull: true, kernel: 'pg_string_to_array($1, $2, NULL)' }),
  define('string_to_table(text, text, text): setof text', { takesNull: true, kernel: 'pg_string_to_array($1*)' }),
];

const rewriting = [
  ...['lower', 'upper'].flatMap((name) =>
    withAsciiTwin(define(`${name}(text): text`, { ...PUSHED, clickhouse: `${name}($1)` })),
  ),
  ...withAsciiTwin(define('initcap(text): text', PUSHED)),
  define('unaccent(text): text'),
  define('unistr(text): text'),
  define('reverse(text): text', PUSHED),
  define('replace(text, text, text): text', {
    kernel: (call) => (seeksConstant(call) ? 'replace($1*)' : 'pg_replace($1*)'),
    ...PUSHED,
  }),
  define('translate(text, text, text): text', PUSHED),
  define('overlay(text, text, integer, integer): text'),
  define('overlay(text, text, integer): text', { kernel: 'pg_overlay($1, $2, $3, length($2)::INTEGER)' }),
  define('chr(integer): text'),
  define('to_hex(integer): text', SAFE),
  define('to_hex(bigint): text', SAFE),
  define('hashtext(text): integer', { safe: true }),
  define('hashtextextended(text, bigint): bigint', { safe: true }),
  define('md5(text): text', { kernel: 'md5($1)', safe: true, postgres: 'same' }),
  define('hash_low(text): numeric', { kernel: 'md5_number_lower($1)::$T', safe: true, type: () => HASH_HALF }),
  define('hash_high(text): numeric', { kernel: 'md5_number_upper($1)::$T', safe: true, type: () => HASH_HALF }),
];

const HASH_HALF = { kind: 'decimal', precision: 20, scale: 0 } as const;

export const TEXT_FUNCTIONS: readonly Definition[] = [...assembling, ...measuring, ...cutting, ...rewriting];
