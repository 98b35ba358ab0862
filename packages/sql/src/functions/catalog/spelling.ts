// Names as `quote_ident` writes them, in the kernel.
import { PLAIN_NAME, quotedKeywords, quoteIfNeeded } from '../../parse/keywords.ts';
import { type Definition, define } from '../definition.ts';

function quotedSql(name: string): string {
  const reserved = `' ${quotedKeywords().join(' ')} '`;
  const plain = `regexp_matches(${name}, '${PLAIN_NAME.source}') AND NOT contains(${reserved}, ' ' || ${name} || ' ')`;
  return `(CASE WHEN ${plain} THEN ${name} ELSE '"' || replace(${name}, '"', '""') || '"' END)`;
}

/** Outside quotes, words go to lower case and keep their spaces, as in `double precision`. */
function typeSql(): string {
  const word = `CASE WHEN w[1] = '"' THEN ${quotedSql(`replace(w[2:-2], '""', '"')`)} ELSE pg_ascii_lower(w) END`;
  const words = `regexp_extract_all(trim(regexp_replace($1, '\\s+', ' ', 'g')), '"(?:[^"]|"")*"|[^"]+')`;
  return `array_to_string(list_transform(${words}, lambda w: ${word}), '')`;
}

export const SPELLING: readonly Definition[] = [
  define('quote_ident(text): text', {
    kernel: () => quotedSql('$1'),
    fold: (_, name) => quoteIfNeeded(String(name)),
    safe: true,
  }),
  define('usual name(text): text', {
    internal: true,
    safe: true,
    kernel: () => {
      const part = `CASE WHEN p[1] = '"' THEN replace(p[2:-2], '""', '"') ELSE pg_ascii_lower(trim(p)) END`;
      const parts = `list_transform(regexp_extract_all(trim($1), '"(?:[^"]|"")*"|[^."]*[^.\\s"][^."]*'), lambda p: ${part})`;
      return `array_to_string(list_transform(${parts}, lambda q: ${quotedSql('q')}), '.')`;
    },
  }),
  define('usual type name(text): text', { internal: true, safe: true, kernel: typeSql }),
  // The precision of `float` chooses the type, so it stays.
  define('without modifier(text): text', {
    internal: true,
    safe: true,
    kernel: `regexp_replace($1, '(?i)([^t ]|[^a]t) ?\\([0-9, ]+\\)', '\\1')`,
  }),
];
