// The parts of the manual that are made from the source.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

const pathOf = (page: string) => join(import.meta.dirname, '../..', page);

/** A page up to the end of its marker, which names the test that writes the rest. */
export const proseOf = (page: string) =>
  /^[\s\S]*?<!-- The rest is written by .* -->\n/.exec(readFileSync(pathOf(page), 'utf8'))![0];

/** With `-u`, this writes the text after the page's marker. */
export const expectRest = (page: string, text: string) =>
  expect(`${proseOf(page)}\n${text}`).toMatchFileSnapshot(pathOf(page));

export function table(headings: string[], rows: string[][]) {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  return `${line(headings)}${'|---'.repeat(headings.length)}|\n${rows.map(line).join('')}`;
}

export const code = (text: string) => `\`${text}\``;
