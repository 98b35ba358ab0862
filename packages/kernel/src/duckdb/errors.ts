import { ColonnadeError, parseSubject } from '@colonnade/protocol';

interface Translation {
  /** DuckDB's name for the kind of exception. */
  readonly kind: string;
  readonly when?: RegExp;
  readonly code: string;
  /** PostgreSQL's wording, where DuckDB's would speak of its own types or settings. */
  readonly message?: string;
  readonly hint?: string;
}

/** The first that matches applies. DuckDB has no error codes, so a test provokes each of these wordings. */
export const TRANSLATIONS: readonly Translation[] = [
  { kind: 'INTERRUPT', code: '57014', message: 'canceling statement due to user request' },
  {
    kind: 'Out of Memory',
    when: /max_temp_directory_size/,
    code: '53400',
    message: 'temporary file size exceeds the spill limit',
  },
  {
    kind: 'Out of Memory',
    code: '53200',
    message: 'out of memory',
    hint: 'Give the node more memory, or run fewer queries at once.',
  },
  { kind: 'IO', when: /No space left on device/, code: '53100' },
  { kind: 'IO', when: /^No files found|No such file/, code: '58P01' },
  { kind: 'IO', code: '58030' },
  { kind: 'Permission', code: '42501' },
  { kind: 'Divide by Zero', code: '22012', message: 'division by zero' },
  { kind: 'Invalid Input', when: /^Division by zero/i, code: '22012', message: 'division by zero' },
  {
    kind: 'Invalid Input',
    when: /^More than one row returned by a subquery/,
    code: '21000',
    message: 'more than one row returned by a subquery used as an expression',
  },
  { kind: 'Invalid Input', when: /CSV Error|sniffing file/, code: '22P04' },
  { kind: 'Invalid Input', code: '22023' },
  { kind: 'Out of Range', when: /^Overflow in \w+ of INT16/, code: '22003', message: 'smallint out of range' },
  { kind: 'Out of Range', when: /^Overflow in \w+ of INT32/, code: '22003', message: 'integer out of range' },
  { kind: 'Out of Range', when: /^Overflow in \w+ of INT64/, code: '22003', message: 'bigint out of range' },
  { kind: 'Out of Range', when: /^Overflow in \w+ of DECIMAL/, code: '22003', message: 'numeric field overflow' },
  { kind: 'Out of Range', when: /^cannot take square root/, code: '2201F' },
  { kind: 'Out of Range', when: /^cannot take logarithm/, code: '2201E' },
  { kind: 'Out of Range', when: /date|time|interval/i, code: '22008' },
  { kind: 'Out of Range', code: '22003' },
  { kind: 'Conversion', when: /^CSV Error/, code: '22P04' },
  { kind: 'Conversion', when: /^Could not convert string/, code: '22P02' },
  { kind: 'Conversion', when: /out of range for .* INT16$/, code: '22003', message: 'smallint out of range' },
  { kind: 'Conversion', when: /out of range for .* INT32$/, code: '22003', message: 'integer out of range' },
  { kind: 'Conversion', when: /out of range for .* INT64$/, code: '22003', message: 'bigint out of range' },
  {
    kind: 'Conversion',
    when: /^(Could not cast|Casting) value .* DECIMAL/,
    code: '22003',
    message: 'numeric field overflow',
  },
  { kind: 'Conversion', when: /^invalid (date|time)/, code: '22007' },
  { kind: 'Conversion', when: /date|time|interval/i, code: '22008' },
  { kind: 'Conversion', when: /out of range|overflow|^Failed to cast decimal/i, code: '22003' },
  { kind: 'Conversion', code: '22P02' },
  { kind: 'Parser', when: /^Max expression depth/, code: '54001', message: 'statement is too complex' },
  {
    kind: 'Binder',
    when: /^Max(imum)? (expression|recursion) depth/,
    code: '54001',
    message: 'statement is too complex',
  },
  // Turning `delim_join_as_cte` off avoids this assertion, but gives wrong rows.
  {
    kind: 'INTERNAL',
    when: /^Conflicting or cyclic column binding replacement/,
    code: '0A000',
    message: 'this use of a CTE within nested correlated subqueries is not supported',
    hint: 'Write one of the subqueries as a join.',
  },
  { kind: 'Not implemented', code: '0A000' },
];

/** What the addon threw, as PostgreSQL would report it. */
export function kernelError(cause: unknown): ColonnadeError {
  if (cause instanceof ColonnadeError) return cause;
  const { kind, message } = parse(cause instanceof Error ? cause.message : String(cause));
  const [, code, subject = '', text] = /^\[([0-9A-Z]{5})(\?\S*)?\] (.*)$/s.exec(message) ?? [];
  if (code !== undefined && text !== undefined)
    return new ColonnadeError(code, text, { subject: parseSubject(subject) });
  // DuckDB names the column of our own SQL that failed a cast, which means nothing to a user.
  const clean = message.replace(/ when casting from source column \S+$/, '');
  const found = TRANSLATIONS.find((entry) => entry.kind === kind && (entry.when?.test(clean) ?? true));
  if (!found) return new ColonnadeError('XX000', `internal error: ${message}`, { cause });
  return new ColonnadeError(found.code, found.message ?? clean, { hint: found.hint, cause });
}

/** DuckDB's errors have a label, and most then have a line of JSON, which advice may follow. The addon's own are plain text. */
export function parse(text: string): { kind: string | undefined; message: string } {
  const [, label, rest = text] = /^([\w ]+) Error: (.*)$/s.exec(text) ?? [];
  try {
    const { exception_type: kind, exception_message: message } = JSON.parse(rest.replace(/\n.*/s, ''));
    return { kind, message: String(message) };
  } catch {
    return { kind: label, message: rest };
  }
}
