// The figures that docs/reference/performance.md gives. With --record, a benchmark puts its own there.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PAGE = 'docs/reference/performance.md';

export const recording = { on: false };

function replaceLine(mark: (line: string) => boolean, by: string): void {
  const lines = readFileSync(PAGE, 'utf8').split('\n');
  writeFileSync(PAGE, lines.map((line) => (mark(line) ? by : line)).join('\n'));
}

/** Replaces the row of a table that begins with the same cell. A run at another size has no row, and changes none. */
export function recordRow(name: string, ...cells: string[]): void {
  if (recording.on) replaceLine((line) => line.startsWith(`| ${name} |`), `| ${[name, ...cells].join(' | ')} |`);
}

/** Goes where the page names its file. */
export function recordChart(file: string, title: string, svg: string): void {
  if (!recording.on || !readFileSync(PAGE, 'utf8').includes(file)) return;
  writeFileSync(join(dirname(PAGE), file), svg);
  replaceLine((line) => line.includes(file), `![${title}](${file})`);
}

interface Target {
  readonly most?: number;
  readonly least?: number;
  readonly unit?: string;
}

/** Prints a figure beside its target. `from` says what it was computed from. */
export function report(name: string, figure: number, { most, least, unit = '' }: Target, from = ''): void {
  const met = figure <= (most ?? Infinity) && figure >= (least ?? -Infinity);
  const shown = `${Number.isInteger(figure) ? figure : figure.toFixed(figure < 10 ? 2 : 1)}${unit}`;
  const target = `${most === undefined ? `at least ${least}` : `at most ${most}`}${unit}${met ? '' : ', missed'}`;
  console.log(`${name}: ${shown} (${target})${from && `; ${from}`}`);
  recordRow(name, shown, target, from);
}

/** Prints a ratio that has no target. */
export function note(name: string, ratio: number, from: string): void {
  console.log(`${name}: ${ratio.toFixed(2)}; ${from}`);
  recordRow(name, ratio.toFixed(2), 'none', from);
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`;
}

export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
