import { unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { constantOf, not } from '../constructors.ts';
import { alias, type Builder, type Definition, define } from '../definition.ts';

function inUtf8(target: string): (build: Builder, value: Expression, encoding: Expression) => Expression {
  return (build, value, encoding) => {
    if (!/^utf-?8$/i.test(String(constantOf(encoding)))) throw unsupported('an encoding other than a constant UTF8');
    return build.call(target, value);
  };
}

export const BINARY: readonly Definition[] = [
  define('||(bytea, bytea): bytea', { kernel: '($1 || $2)', safe: true, postgres: 'same' }),
  define('length(bytea): integer', { kernel: 'octet_length($1)::$T', safe: true, postgres: 'same' }),
  alias('octet_length(bytea): integer', 'length'),
  define('substr(bytea, integer): bytea', { safe: true, postgres: 'same' }),
  define('substr(bytea, integer, integer): bytea', { postgres: 'same' }),
  alias('substring(bytea, integer): bytea', 'substr'),
  alias('substring(bytea, integer, integer): bytea', 'substr'),
  define('get_byte(bytea, integer): integer'),
  define('set_byte(bytea, integer, integer): bytea'),
  define('get_bit(bytea, bigint): integer'),
  define('set_bit(bytea, bigint, integer): bytea'),
  define('bit_count(bytea): bigint', { safe: true }),
  define('position(bytea, bytea): integer', { safe: true }),
  ...['btrim', 'ltrim', 'rtrim'].map((name) => define(`${name}(bytea, bytea): bytea`, { safe: true })),
  define('overlay(bytea, bytea, integer, integer): bytea'),
  define('overlay(bytea, bytea, integer): bytea', { kernel: 'pg_overlay($1, $2, $3, octet_length($2)::INTEGER)' }),
  define('encode(bytea, text): text'),
  define('decode(text, text): bytea'),
  define('convert_to(text, text): bytea', { expand: inUtf8('utf8 bytes') }),
  define('convert_from(bytea, text): text', { expand: inUtf8('utf8 text') }),
  define('utf8 text(bytea): text', {
    internal: true,
    kernel: 'pg_utf8_text($1)',
    colonnade: `"convert_from"($1, 'UTF8')`,
  }),
  define('md5(bytea): text', { kernel: 'md5($1)', safe: true, postgres: 'same' }),
  define('sha256(bytea): bytea', { kernel: 'unhex(sha256($1))', safe: true }),
  ...[224, 384, 512].map((bits) => define(`sha${bits}(bytea): bytea`, { safe: true })),
  define('~~(bytea, bytea): boolean', { kernel: 'pg_bytes_like($1, $2)', slow: true }),
  define('!~~(bytea, bytea): boolean', { expand: (build, ...args) => not(build.call('~~', ...args)) }),
  define('like_escape(bytea, bytea): bytea', { kernel: 'pg_bytes_like_escape($1, $2)' }),
  define('gen_random_uuid(): uuid', { kernel: 'uuidv4()', volatile: true, safe: true }),
];
