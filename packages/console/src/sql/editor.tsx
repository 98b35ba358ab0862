import type { VNode } from 'preact';
import type { Selection } from './use-selection.ts';

const KEYWORDS = new Set(
  `add all alter analyze and as asc begin between by case cast commit create cross cube default delete desc distinct drop
  else end except exists explain false filter from full grant group having in index inner insert intersect into is join
  key lateral left like limit not null offset on or order outer over partition primary recursive returning revoke right
  rollback select set show table then true truncate union update user using values view when where with`.split(/\s+/),
);
/** For colour only. */
const TOKENS = /(--[^\n]*|'[^']*'?|"[^"]*"?|[\p{L}_][\p{L}\d_$]*|\d+(?:\.\d+)?)/u;
/** Beyond it, colouring would slow typing down. */
const MAX_COLOURED = 20_000;

interface EditorProps {
  readonly selection: Selection;
  readonly sql: string;
  setSql(sql: string): void;
  run(): void;
}

/** A plain text field, which lies clear over a coloured copy of its text. */
export function Editor({ selection: { field, mark, range }, sql, setSql, run }: EditorProps): VNode {
  const runOnControlEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) run();
  };
  return (
    <div class="editor">
      <div>
        <pre aria-hidden="true">
          {sql.length > MAX_COLOURED ? sql : sql.split(TOKENS).map(coloured)}
          {'\n'}
        </pre>
        {range && (
          <pre class="selected" aria-hidden="true">
            {sql.slice(0, range.start)}
            <mark ref={mark}>{sql.slice(range.start, range.end)}</mark>
            {sql.slice(range.end)}
          </pre>
        )}
        <textarea
          ref={field}
          aria-label="SQL"
          placeholder="SELECT name, type FROM sys.tables"
          spellcheck={false}
          autocapitalize="off"
          value={sql}
          onInput={(event) => setSql(event.currentTarget.value)}
          onKeyDown={runOnControlEnter}
        />
      </div>
    </div>
  );
}

function coloured(token: string): VNode | string {
  if (KEYWORDS.has(token.toLowerCase())) return <span class="keyword">{token}</span>;
  if (token.startsWith('--')) return <span class="quiet">{token}</span>;
  return /^['\d]/.test(token) ? <span class="literal">{token}</span> : token;
}
