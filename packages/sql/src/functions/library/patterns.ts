import type { Call, Expression } from '../../plan/expression.ts';
import { constantOf, integerLiteral, not, textLiteral } from '../constructors.ts';
import { alias, type Builder, type Definition, define, type Template } from '../definition.ts';
import { pushed } from '../pushdown.ts';
import { withAsciiTwin } from './by-collation.ts';
import { quantified } from './comparisons.ts';
import { outputText } from './output.ts';

const NO_FLAGS = textLiteral('');
const BACKSLASH = textLiteral('\\');
const ONE = integerLiteral(1);
const ZERO = integerLiteral(0);
const LONGEST_QUICK_PATTERN = 32;

/** A pattern sees the padding of a `char`. */
export function withPadding(build: Builder, text: Expression): Expression {
  return text.type.kind === 'char' ? outputText(build, text) : text;
}

/** How the kernel tests the text `@1` against the pattern `e`. */
const TESTS: Readonly<Record<string, Template>> = {
  '~~': 'pg_like(@1, e)',
  '~~*': 'pg_like(pg_lower(@1), pg_lower(e))',
  '~': `pg_regexp_like(@1, e, '')`,
  '~*': `pg_regexp_like(@1, e, 'i')`,
};

export const PATTERN_OPERATORS = Object.keys(TESTS).flatMap((operator) => [operator, `!${operator}`]);

/** DuckDB's LIKE has fast paths for a constant pattern, but no escape character. */
function hasPlainPattern({ args }: Call): boolean {
  const pattern = constantOf(args[1]);
  return typeof pattern === 'string' && !pattern.includes('\\');
}

/** With `_`, DuckDB's LIKE takes the product of the two lengths, and cannot be interrupted. */
function matchesQuickly(call: Call): boolean {
  const pattern = String(constantOf(call.args[1]));
  return hasPlainPattern(call) && (pattern.length <= LONGEST_QUICK_PATTERN || !pattern.includes('_'));
}

const operators = Object.entries(TESTS).flatMap(([operator, test]) => [
  define(`${operator}(char, text): boolean`, {
    expand: (build, text, pattern) => build.call(operator, withPadding(build, text), pattern),
  }),
  define(`!${operator}(text, text): boolean`, { expand: (build, ...args) => not(build.call(operator, ...args)) }),
  ...quantified(operator, test),
  ...quantified(`!${operator}`, `NOT ${test}`),
]);

/** Each function, and its shorter forms: `defaults` are for its last parameters. */
function withDefaults(name: string, parameters: string[], returns: string, defaults: Expression[]): Definition[] {
  const signature = (count: number): string => `${name}(${parameters.slice(0, count).join(', ')}): ${returns}`;
  const required = parameters.length - defaults.length;
  return [
    ...defaults.map((_, given) => alias(signature(required + given), name, ...defaults.slice(given))),
    define(signature(parameters.length)),
  ];
}

/** PostgreSQL has `regexp_like` only since version 15. */
function asOperator({ args }: Call): Template | undefined {
  const flags = constantOf(args[2]);
  return flags === '' ? '($1 ~ $2)' : flags === 'i' ? '($1 ~* $2)' : undefined;
}

const TEXTS = ['text', 'text', 'text'];

const patterns = [
  define('~~(text, text): boolean', {
    kernel: (call) => (matchesQuickly(call) ? '($1 LIKE $2)' : 'pg_like($1, $2)'),
    safe: hasPlainPattern,
    postgres: 'same',
    clickhouse: 'like',
  }),
  define('~~*(text, text): boolean', {
    expand: (build, text, pattern) => build.call('~~', build.call('lower', text), build.call('lower', pattern)),
  }),
  alias('~(text, text): boolean', 'regexp_like', NO_FLAGS),
  alias('~*(text, text): boolean', 'regexp_like', textLiteral('i')),
  ...operators,
  define('like_escape(text, text): text'),
  ...withDefaults('similar_to_escape', ['text', 'text'], 'text', [BACKSLASH]),
  define('substring(text, text): text', { kernel: 'pg_regexp_substring($1, $2)' }),
  define('substring(text, text, text): text', {
    expand: (build, text, pattern, escapeText) =>
      build.call('substring', text, build.call('similar_to_escape', pattern, escapeText)),
  }),
  ...pushed({ postgres: 'same', postgresSql: asOperator }, withDefaults('regexp_like', TEXTS, 'boolean', [NO_FLAGS])),
  ...withDefaults('regexp_match', TEXTS, 'text[]', [NO_FLAGS]),
  ...withDefaults('regexp_matches', TEXTS, 'setof text[]', [NO_FLAGS]),
  ...withDefaults('regexp_replace', [...TEXTS, 'text'], 'text', [NO_FLAGS]),
  alias('regexp_replace(text, text, text, integer): text', 'regexp_replace', ONE),
  ...withDefaults('regexp_replace', [...TEXTS, 'integer', 'integer', 'text'], 'text', [NO_FLAGS]),
  ...withDefaults('regexp_split_to_array', TEXTS, 'text[]', [NO_FLAGS]),
  alias('regexp_split_to_table(text, text): setof text', 'regexp_split_to_table', NO_FLAGS),
  define('regexp_split_to_table(text, text, text): setof text', { kernel: 'pg_regexp_split_to_array($1*)' }),
  ...withDefaults('regexp_count', ['text', 'text', 'integer', 'text'], 'integer', [ONE, NO_FLAGS]),
  ...withDefaults('regexp_substr', ['text', 'text', 'integer', 'integer', 'text', 'integer'], 'text', [
    ONE,
    ONE,
    NO_FLAGS,
    ZERO,
  ]),
  ...withDefaults('regexp_instr', ['text', 'text', 'integer', 'integer', 'integer', 'text', 'integer'], 'integer', [
    ONE,
    ONE,
    ZERO,
    NO_FLAGS,
    ZERO,
  ]),
];

const knowsCase = ({ kernel }: Definition): boolean => typeof kernel === 'string' && /pg_(lower|regexp)/.test(kernel);

export const PATTERNS: readonly Definition[] = patterns
  .map((definition) => ({ ...definition, slow: true }))
  .flatMap((definition) => (knowsCase(definition) ? withAsciiTwin(definition) : definition));
