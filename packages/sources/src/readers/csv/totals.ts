// A spreadsheet often ends in a row of totals, which as data would double every sum.
import type { CsvRow } from './check-rows.ts';
import { malformed } from './records.ts';
import type { Rows } from './rows.ts';
import { isBlank, isValue } from './sample.ts';

const LABEL =
  /^\W*((grand|sub) ?)?(tota+l(s|e|es|t)?|sum(me|ma|a)?|somme|all$|overall|gesamt\w*|insgesamt|razem|итого|всего|合计|合計|总计|합계)(?!\p{L})/iu;
/** Without a label, a sum may well be chance if it has few terms and few digits, as 1 + 2 or 100 + 200 + 300 has. */
const [LEAST_TERMS, MANY_TERMS, LEAST_DIGITS] = [3, 10, 3];

/** A column, as read with one decimal mark. */
interface Sum {
  readonly field: number;
  readonly mark: string;
  readonly claimed: number;
  total: number;
  terms: number;
}

function numberIn(text: string | undefined, mark: string): number {
  const digits = text?.replace(mark === '.' ? /[,\s\p{Sc}]/gu : /[.\s\p{Sc}]/gu, '').replace(',', '.');
  return digits && /^[+-]?\d*\.?\d+$/.test(digits) ? Number(digits) : 0;
}

const digitsOf = ({ claimed }: Sum): number => claimed.toExponential().replace(/e.*|\D/g, '').length;

export async function refuseTotals(rows: Rows, [previous, last]: readonly CsvRow[]): Promise<void> {
  if (!previous || !last || last.fields.length === 1) return;
  const known = [...rows.layout.below.filter(({ line }) => line < previous.line), previous];
  const label = last.fields.findIndex((field, at) => LABEL.test(field) && !LABEL.test(previous.fields[at] ?? ''));
  const labelled = label >= 0;
  const isRowNumber = ({ field, mark, claimed }: Sum): boolean =>
    field < label && claimed === numberIn(previous.fields[field], mark) + 1;
  const [key] = last.fields;
  const keyless = known.every(({ fields }) =>
    isBlank(key) ? !isBlank(fields[0]) : isValue(fields[0]) && !isValue(key),
  );
  const sums = last.fields
    .flatMap((text, field) =>
      ['.', ','].map((mark): Sum => ({ field, mark, claimed: numberIn(text, mark), total: 0, terms: 0 })),
    )
    .filter((sum) => sum.claimed !== 0 && !isRowNumber(sum));
  // The rows at hand rule out nearly every other file, which is then not read again.
  const isPossible = ({ field, mark, claimed }: Sum): boolean =>
    Math.abs(known.reduce((sum, { fields }) => sum + numberIn(fields[field], mark), 0)) <= Math.abs(claimed) * 1.000001;
  const allColumns = (test: (sum: Sum) => boolean): boolean =>
    sums.every(({ field }) => sums.some((sum) => sum.field === field && test(sum)));
  const marked = labelled || (keyless && sums.some(isPossible));
  if (sums.length === 0 || !(marked || allColumns(isPossible))) return;
  await addUp(rows, last.line, sums);
  // The terms may have been rounded after they were added.
  const agrees = ({ claimed, total, terms }: Sum): boolean =>
    Math.abs(claimed - total) <= Math.abs(claimed) * (labelled && terms > 1 ? 0.01 : 1e-9);
  const isTotal = (sum: Sum): boolean => {
    if (labelled) return true;
    if (keyless) return sum.terms > 1 && (Math.abs(sum.claimed) >= 10 || digitsOf(sum) > 1);
    return sum.terms >= (digitsOf(sum) >= LEAST_DIGITS ? LEAST_TERMS : MANY_TERMS) && allColumns(agrees);
  };
  const found = sums.find((sum) => agrees(sum) && isTotal(sum));
  if (!found) return;
  const problem = `the last row could be a total: its "${rows.layout.header.fields[found.field]?.trim()}" is the sum of the others`;
  throw malformed(rows.file, last.line, problem, 'Give --footer 1 to leave it out, or --footer 0 to load it.');
}

async function addUp(rows: Rows, lastLine: number, sums: readonly Sum[]): Promise<void> {
  for await (const cursor of rows.records()) {
    while (cursor.advance()) {
      if (cursor.line === lastLine || rows.kindOf(cursor) !== 'row') continue;
      // Subtotals are no terms.
      if (LABEL.test(cursor.value(0))) continue;
      for (const sum of sums) {
        const term = numberIn(cursor.value(sum.field), sum.mark);
        sum.total += term;
        if (term !== 0) sum.terms++;
      }
    }
  }
}
