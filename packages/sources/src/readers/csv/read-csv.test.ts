import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LocalKernel } from '../local/kernel.ts';
import { OpenFiles } from '../local/open-files.ts';
import { readCsv } from './read-csv.ts';

const value = fc.constantFrom(
  null,
  '',
  'x',
  ' y ',
  'a"b',
  'l\nm',
  'l\r\nm',
  'p,q;r\ts',
  'é',
  '#',
  '\\',
  "'",
  '"',
  '\n',
  ' ',
);

const file = fc.integer({ min: 1, max: 3 }).chain((width) =>
  fc.record({
    mark: fc.constantFrom('', '\ufeff'),
    delimiter: fc.constantFrom(',', ';', '\t'),
    heading: fc.constantFrom('h', 'h', 'two\nlines', 'h"'),
    ends: fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n'], ['\r\n', '\n', '\n']),
    rows: fc.array(fc.array(value, { minLength: width, maxLength: width }), { maxLength: 5 }),
    width: fc.constant(width),
    quoting: fc.constantFrom({ quote: '"' }, { quote: '"' }, { escape: '\\' }, { quote: "'" }),
  }),
);

test('whatever its delimiter, quotes and line ends, a file gives back the rows that were written to it', async () => {
  const kernel = await LocalKernel.open();
  const property = fc.asyncProperty(file, async ({ mark, delimiter, heading, ends, rows, width, quoting }) => {
    const { quote = '"', escape: before = quote }: { quote?: string; escape?: string } = quoting;
    const escaped = (text: string) =>
      [...text].map((char) => (char === quote || char === before ? before + char : char));
    const field = (text: string | null) =>
      text !== null && (/^$|[,;\t\r\n]/.test(text) || text.includes(quote))
        ? quote + escaped(text).join('') + quote
        : (text ?? '');
    const positions = [...Array(width).keys()];
    const lines = [positions.map((position) => heading + position), ...rows].map(
      (row, index) => row.map(field).join(delimiter) + ends[index % ends.length],
    );
    const files = new OpenFiles();
    const written = await files.copy('test.csv', [Buffer.from(mark + lines.join(''))]);
    const options = { ...quoting, header: true, keepEmptyRows: true, delimiter: width === 1 ? delimiter : undefined };
    const table = await readCsv(
      { kernel, files, target: undefined, rejects: undefined, options, notice() {} },
      written,
    );
    expect(
      await kernel.rows(
        positions.map((position) => `c${position}`),
        table.relation,
      ),
    ).toEqual(rows);
    const found = [];
    for await (const { text } of table.lines!() as AsyncGenerator<{ text: string }>) found.push(text);
    expect(found.map((text, index) => text + ends[(index + 1) % ends.length])).toEqual(lines.slice(1));
    files.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 200 }).finally(() => kernel.close());
});
