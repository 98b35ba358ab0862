// Looks at all the values of some columns, to learn how the files spell numbers and dates.

import { ColonnadeError } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import { numbered, ORDINAL, placeOf, rowsOf } from '../source.ts';
import { type Forms, formOf, type Spelling } from './spelling.ts';
import type { TextColumn, TextSource } from './text-source.ts';

interface Finding {
  readonly source: TextSource;
  readonly column: TextColumn;
  readonly spellings: readonly Spelling[];
  readonly forms: Forms;
}

/** Spaces around a value that is not text mean nothing, and neither does `""`, as programs that quote all write NULL. */
export function trimmed({ sql }: TextColumn): string {
  return `nullif(trim(${sql}), '')`;
}

/** Puts the columns that have spellings into PostgreSQL's, or stops if one is ambiguous. */
export async function respell(
  load: Load,
  sources: readonly TextSource[],
  spellingsOf: (column: TextColumn) => readonly Spelling[],
): Promise<TextSource[]> {
  const findings: Finding[] = [];
  for (const source of sources) findings.push(...(await survey(load, source, spellingsOf)));
  const respelled = new Map<TextColumn, TextColumn>();
  for (const finding of findings) {
    const overall = sumOf(findings.filter(({ column }) => column.name === finding.column.name));
    respelled.set(finding.column, { ...finding.column, sql: await settle(load, finding, overall) });
  }
  return sources.map((source) => ({
    ...source,
    columns: source.columns.map((column) => respelled.get(column) ?? column),
  }));
}

function formIn(spellings: readonly Spelling[], value: string): string {
  return formOf(value, Object.assign({}, ...spellings.map((spelling) => spelling.forms(value))));
}

async function survey(
  { kernel }: Load,
  source: TextSource,
  spellingsOf: (column: TextColumn) => readonly Spelling[],
): Promise<Finding[]> {
  const open = source.columns.filter((column) => spellingsOf(column).length > 0);
  const found = await kernel.summarize<Forms | null>(
    open.map((column, position) => `histogram(${formIn(spellingsOf(column), `v${position}`)})`),
    `(SELECT ${open.map((column, position) => `${trimmed(column)} AS v${position}`)} FROM ${rowsOf(source)})`,
  );
  return open.map((column, position) => ({
    source,
    column,
    spellings: spellingsOf(column),
    forms: found[position] ?? {},
  }));
}

function sumOf(findings: readonly Finding[]): Forms {
  const sum: Record<string, number> = {};
  for (const [form, count = 0] of findings.flatMap(({ forms }) => Object.entries(forms)))
    sum[form] = (sum[form] ?? 0) + count;
  return sum;
}

async function settle(load: Load, { source, column, spellings, forms }: Finding, overall: Forms): Promise<string> {
  const value = trimmed(column);
  const verdict = spellings
    .map((spelling) => spelling.decide(spelling.settledOverLoad ? overall : forms, load.options, source.delimiter))
    .find(Boolean);
  if (verdict && 'respell' in verdict) return verdict.respell(value);
  // The ambiguous values may be in another file. And a new table keeps a column with other values as text.
  if (!verdict || !forms[verdict.ambiguous] || (!load.target && overall.other)) return value;
  const first = `${numbered(source)} WHERE ${formIn(spellings, value)} = '${verdict.ambiguous}' LIMIT 1`;
  const [[ordinal, example] = []] = await load.kernel.rows([ORDINAL, column.spelled], first);
  if (verdict.mayBeText && !load.target) {
    load.notice(`column "${column.name}" is text, because "${example}" ${verdict.problem}. ${verdict.hint}`);
    return value;
  }
  const place = await placeOf(source, Number(ordinal), column.name);
  throw new ColonnadeError('22P02', `${place}: "${example}" ${verdict.problem}`, { hint: verdict.hint });
}
