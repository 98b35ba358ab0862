import stringWidth from 'string-width';
import { escapeControls } from './escape.ts';
import { type Heading, isNumberType, type Output, type Result, TextResult, type TextRow } from './format.ts';

/** Widths come from this much of a result. Later rows can only widen a column from there on. */
const PAGE = { rows: 10_000, bytes: 4 * 2 ** 20 };
/** A longer value sticks out, so that it does not pad every other row. */
const MAX_WIDTH = 200;

export async function* table({ schema, batches }: Result): AsyncGenerator<Output> {
  const result = new TextResult(schema);
  const layout = new TextTable(result.headings);
  let page: TextRow[] = [];
  let bytes = 0;
  for await (const message of batches) {
    page = page.concat(result.rows(message));
    bytes += message.body.length;
    if (page.length < PAGE.rows && bytes < PAGE.bytes) continue;
    bytes = 0;
    yield layout.render(page.splice(0));
  }
  yield layout.render(page) + layout.footer();
}

export function formatTable(headings: readonly Heading[], rows: readonly TextRow[]): string {
  const layout = new TextTable(headings);
  return layout.render(rows) + layout.footer();
}

/** A value as the lines that show it. */
type Cell = readonly { readonly text: string; readonly width: number }[];

function cellOf(value: string | null): Cell {
  if (value === null || /^[ -~]*$/.test(value)) return [{ text: value ?? '', width: value?.length ?? 0 }];
  return value
    .split('\n')
    .map(escapeControls)
    .map((text) => ({ text, width: stringWidth(text) }));
}

/** Lays rows out as psql does, with `+` where a value goes on in the next line. */
class TextTable {
  readonly #columns: { readonly name: Cell; readonly right: boolean; width: number }[];
  #count: number | undefined;

  constructor(headings: readonly Heading[]) {
    this.#columns = headings.map(({ name, type }) => ({ name: cellOf(name), right: isNumberType(type), width: 0 }));
  }

  render(rows: readonly TextRow[]): string {
    const names = this.#columns.map(({ name }) => name);
    const body = rows.map((row) => row.map(cellOf));
    for (const cells of [names, ...body]) this.#widen(cells);
    const rule = this.#columns.map(({ width }) => '-'.repeat(width + 2)).join('+');
    const head = this.#count === undefined ? `${this.#lines(names, 'heading')}${rule}\n` : '';
    this.#count = (this.#count ?? 0) + rows.length;
    return head + body.map((cells) => this.#lines(cells, 'row')).join('');
  }

  footer(): string {
    return `(${this.#count} ${this.#count === 1 ? 'row' : 'rows'})\n`;
  }

  #widen(cells: readonly Cell[]): void {
    for (const [index, column] of this.#columns.entries()) {
      for (const { width } of cells[index] ?? []) column.width = Math.max(column.width, Math.min(width, MAX_WIDTH));
    }
  }

  #lines(cells: readonly Cell[], kind: 'heading' | 'row'): string {
    const height = Math.max(1, ...cells.map((cell) => cell.length));
    let output = '';
    for (let line = 0; line < height; line++) {
      const parts = this.#columns.map(({ width, right }, index) => {
        const part = cells[index]?.[line];
        const spare = Math.max(0, width - (part?.width ?? 0));
        const before = kind === 'heading' ? spare >> 1 : right ? spare : 0;
        const mark = cells[index]?.[line + 1] ? '+' : ' ';
        return ` ${' '.repeat(before)}${part?.text ?? ''}${' '.repeat(spare - before)}${mark}`;
      });
      output += `${parts.join('|').trimEnd()}\n`;
    }
    return output;
  }
}
