import type { SqlResult } from '@colonnade/protocol';
import { isNumeric } from '../values.ts';

/** What a spreadsheet would run. Some trim the text first, or read the full-width signs as the others. */
const FORMULA = /^([\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

const textField = (text: string): string => `"${FORMULA.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;

function csvOf({ columns, rows }: SqlResult): string {
  const numeric = columns.map(({ type }) => isNumeric(type));
  const field = (value: string | null, at: number): string => {
    if (value === null) return '';
    return numeric[at] && /^-?\d/.test(value) ? value : textField(value);
  };
  const lines = [columns.map(({ name }) => textField(name)), ...rows.map((row) => row.map(field))];
  return lines.map((fields) => `${fields.join(',')}\r\n`).join('');
}

export function download(result: SqlResult): void {
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, csvOf(result)], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: 'result.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
