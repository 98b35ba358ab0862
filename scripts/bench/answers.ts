export type Answer = readonly (readonly (string | null)[])[];

/** An average or a quotient has more decimals than this, and engines stop at different places. */
const EXACT_DECIMALS = 6;
const TOLERANCE = 1e-9;
const NUMBER = /^-?\d+(?:\.(\d*))?(e[+-]?\d+)?$/;

/** The first difference between two answers, whose rows are in the same order. */
export function difference(found: Answer, expected: Answer): string | undefined {
  if (found.length !== expected.length) return `${found.length} rows, not ${expected.length}`;
  const index = found.findIndex((row, at) => {
    const wanted = expected[at] ?? [];
    return row.length !== wanted.length || row.some((value, column) => !sameValue(value, wanted[column] ?? null));
  });
  if (index < 0) return undefined;
  return `row ${index + 1} is ${JSON.stringify(found[index])}, not ${JSON.stringify(expected[index])}`;
}

function sameValue(a: string | null, b: string | null): boolean {
  const numbers = [a, b].map((text) => NUMBER.exec(text ?? ''));
  // DuckDB does not pad a char(n).
  if (a === null || b === null || numbers.includes(null)) return a === b || (a !== null && a.trimEnd() === b);
  if (numbers.some((parts) => parts?.[2] || (parts?.[1]?.length ?? 0) > EXACT_DECIMALS)) {
    return Math.abs(Number(a) - Number(b)) <= TOLERANCE * Math.abs(Number(b));
  }
  const plain = (text: string): string => (text.includes('.') ? text.replace(/\.?0*$/, '') : text);
  return plain(a) === plain(b);
}
