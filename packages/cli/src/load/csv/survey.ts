// Looks at all the values of a file's columns, to learn how it spells numbers and dates.
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Load } from '../load.ts';
import { placeOf, type SourceColumn } from '../source.ts';
import { type Forms, formOf, type Spelling } from './spelling.ts';
import type { CsvTable } from './table.ts';

export interface Candidate {
  readonly column: SourceColumn;
  readonly spellings: readonly Spelling[];
}

/** Spaces around a value that is not text mean nothing, and neither does `""`, as programs that quote all write NULL. */
export function trimmed({ spelled }: SourceColumn): string {
  return `nullif(trim(${spelled}), '')`;
}

/** Gives each column an expression for its values in PostgreSQL's spelling, or stops if one is ambiguous. */
export async function respell(load: Load, table: CsvTable, candidates: readonly Candidate[]): Promise<SourceColumn[]> {
  const formsOf = ({ spellings }: Candidate, value: string): string =>
    formOf(value, Object.assign({}, ...spellings.map((spelling) => spelling.forms(value))));
  const found = await load.reader.summarize<Forms | null>(
    candidates.map((candidate, position) => `histogram(${formsOf(candidate, `v${position}`)})`),
    `(SELECT ${candidates.map(({ column }, position) => `${trimmed(column)} AS v${position}`)} FROM ${table.from})`,
  );
  const columns: SourceColumn[] = [];
  for (const [position, candidate] of candidates.entries()) {
    const { column, spellings } = candidate;
    const forms = found[position] ?? {};
    const verdict = spellings.map((spelling) => spelling.decide(forms, load.options, table.delimiter)).find(Boolean);
    // A new table keeps a column with other values as text, so nothing in it can be misread.
    if (verdict && 'ambiguous' in verdict && (load.target || !forms.other)) {
      const where = `${formsOf(candidate, trimmed(column))} = '${verdict.ambiguous}'`;
      const [[example] = []] = await load.reader.rows([column.spelled], `${table.from} WHERE ${where} LIMIT 1`);
      const place = await placeOf(table.file, column, present(example));
      throw new ColonnadeError('22P02', `${place}: "${example}" ${verdict.problem}`, { hint: verdict.hint });
    }
    columns.push({
      ...column,
      sql: verdict && 'respell' in verdict ? verdict.respell(trimmed(column)) : trimmed(column),
    });
  }
  return columns;
}
