import { TEXT } from '@colonnade/catalog';
import { nameColumns } from '../columns.ts';
import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import { hasAtMostDecimals, scaleOf } from '../rounding.ts';
import { inUtf8 } from '../text/encoding.ts';
import { spellingOf, type TextSource } from '../text/text-source.ts';
import { type Checked, checkRows, type QuickTest } from './check-rows.ts';
import { findLayout, type Layout } from './layout.ts';
import { quotingHint } from './read-records.ts';
import { malformed } from './records.ts';
import { Rows } from './rows.ts';
import { isBlank } from './sample.ts';
import { standardCsv } from './standard.ts';
import { refuseTotals } from './totals.ts';

/** Settles the layout, checks every record, and gives the kernel the rows in the one form that it is trusted with. */
export async function readCsv(load: Load, original: OpenFile): Promise<TextSource> {
  const { options } = load;
  const file = await inUtf8(load, original);
  const layout = await findLayout(load, file);
  const { header, delimiter } = layout;
  if (header.broken && options.header)
    throw malformed(file, header.line, 'a name goes on after its closing quote', quotingHint(header.text));
  const rows = await Rows.of(load, file, layout);
  const tests = header.fields.map((heading, field) => testsOf(load, layout, heading, field));
  const checked = await checkRows(
    load,
    rows,
    tests.flatMap(Object.values).filter((test) => test !== undefined),
  );
  if (options.footer === undefined) await refuseTotals(rows, checked.tail);
  reportSkipped(load, file, layout, checked);
  const { lineEnd } = checked;
  const relation = standardCsv(lineEnd ? file : await load.files.copy(file.name, rows.standardized()), {
    columns: header.fields.map((_, at) => `c${at}`),
    header: !lineEnd || options.header,
    delimiter,
    lineEnd,
    null: options.null,
  });
  const passed = (test: QuickTest | undefined): boolean => test !== undefined && checked.passed.includes(test);
  // A delimiter at the end of each line makes a column with neither a name nor a value.
  const headings = header.fields.map((heading, at) => (passed(tests[at]?.empty) ? undefined : heading));
  const columns = nameColumns(file.name, headings, load).flatMap((name, at) => {
    const [usual, exact] = [passed(tests[at]?.usual), passed(tests[at]?.exact)];
    return name === undefined ? [] : { name, type: TEXT, sql: `c${at}`, spelled: `c${at}`, usual, exact };
  });
  const lines = (): ReturnType<Rows['lines']> => rows.lines();
  return { file: file.name, delimiter, relation, keep: 'true', rows: checked.count, columns, lines };
}

function testsOf(
  load: Load,
  { delimiter }: Layout,
  heading: string,
  field: number,
): Partial<Record<'empty' | 'usual' | 'exact', QuickTest | undefined>> {
  if (isBlank(heading)) return { empty: { field, passes: (_, start, end) => start === end } };
  const isUsual = spellingOf(load, heading)?.quickTest(load.options, delimiter);
  const scale = scaleOf(load, heading, TEXT);
  return {
    usual: isUsual && { field, passes: isUsual },
    exact: scale === undefined ? undefined : { field, passes: hasAtMostDecimals(scale) },
  };
}

function reportSkipped(load: Load, { name }: OpenFile, { above }: Layout, { blankLines, emptyRows }: Checked): void {
  if (above[0]) {
    load.notice(`${name}: skipped ${above.length} row(s) above the header: ${above[0].fields.join(' ').trim()}`);
  }
  const advice = emptyRows > 0 ? '; --keep-empty-rows loads a row of empty fields as NULLs' : '';
  if (blankLines + emptyRows > 0) load.notice(`${name}: skipped ${blankLines + emptyRows} empty row(s)${advice}`);
}
