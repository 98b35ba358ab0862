// Reads and writes the scripts. README.md describes their form.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Result, Row } from './results.ts';

export interface Case {
  name: string;
  /** All of the case but its result, as written. */
  head: string;
  sql: string;
  ordered: boolean;
  /** PostgreSQL runs it, and Colonnade is to refuse it. */
  refused: boolean;
  parameters: Row;
  expected: Result;
}

export interface Script {
  name: string;
  path: string;
  cases: Case[];
}

const FOLDER = join(import.meta.dirname, 'scripts');

export const SCRIPTS: Script[] = readdirSync(FOLDER).map((name) => {
  const path = join(FOLDER, name);
  return { name, path, cases: readFileSync(path, 'utf8').trim().split(/\n\n+/).map(readCase) };
});

function readCase(text: string): Case {
  const lines = text.split('\n');
  const rule = lines.findIndex((line) => line.startsWith('----'));
  const options = lines[rule] ?? '----';
  const above = rule < 0 ? lines : lines.slice(0, rule);
  const sql = above.filter((line) => !line.startsWith('-- ')).join('\n');
  const refused = options.includes('refused');
  return {
    name: above[0].replace(/^-- /, '').slice(0, 100),
    head: [...above, options].join('\n'),
    sql,
    ordered: !options.includes('unordered'),
    refused,
    parameters: JSON.parse(/\[.*\]/.exec(options)?.[0] ?? '[]'),
    expected: refused ? { kind: 'error', code: '0A000' } : readResult(lines.slice(above.length + 1)),
  };
}

function readResult([first = '', ...rows]: string[]): Result {
  if (first.startsWith('error ')) return { kind: 'error', code: first.slice('error '.length) };
  if (first.startsWith('done ')) return { kind: 'done', tag: first.slice('done '.length) };
  const columns = readRow(first).map((column) => {
    const colon = column!.lastIndexOf(':');
    return { name: column!.slice(0, colon), type: column!.slice(colon + 1) };
  });
  return { kind: 'rows', columns, rows: rows.map(readRow) };
}

function readRow(line: string): Row {
  return line.split(' | ').map((cell) => (cell === 'NULL' ? null : cell.startsWith('"') ? JSON.parse(cell) : cell));
}

export function writeCase({ head, refused, ordered }: Case, result: Result): string {
  if (refused) return head;
  if (result.kind === 'error') return `${head}\nerror ${result.code}`;
  if (result.kind === 'done') return `${head}\ndone ${result.tag}`;
  const header = writeRow(result.columns.map(({ name, type }) => `${name}:${type}`));
  const rows = result.rows.map(writeRow);
  return [head, header, ...(ordered ? rows : rows.sort())].join('\n');
}

function writeRow(row: Row): string {
  const needsQuotes = (value: string) => /^(NULL|)$|^["\s]|\s$|[|\n\r]/.test(value);
  const cell = (value: string) => (needsQuotes(value) ? JSON.stringify(value).replaceAll('|', '\\u007c') : value);
  return row.map((value) => (value === null ? 'NULL' : cell(value))).join(' | ');
}
