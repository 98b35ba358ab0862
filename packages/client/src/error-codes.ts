import { ColonnadeError } from '@colonnade/protocol';

/** The SQLSTATEs that a program is most likely to act on. */
export const ERROR_CODES = {
  unreachable: '08001',
  closed: '08003',
  connectionLost: '08006',
  outcomeUnknown: '08007',
  unsupported: '0A000',
  stringTooLong: '22001',
  numberOutOfRange: '22003',
  divisionByZero: '22012',
  invalidText: '22P02',
  notNullViolation: '23502',
  uniqueViolation: '23505',
  checkViolation: '23514',
  readOnlyTransaction: '25006',
  failedTransaction: '25P02',
  invalidLogin: '28000',
  wrongPassword: '28P01',
  undefinedDatabase: '3D000',
  conflict: '40001',
  permissionDenied: '42501',
  syntaxError: '42601',
  undefinedColumn: '42703',
  undefinedTable: '42P01',
  duplicateTable: '42P07',
  diskFull: '53100',
  outOfMemory: '53200',
  limitExceeded: '54000',
  cancelled: '57014',
} as const;

export type ErrorName = keyof typeof ERROR_CODES;

/** Tells whether something caught is Colonnade's error of one of these names, and narrows its type if so. */
export function isError<Name extends ErrorName>(
  error: unknown,
  ...names: [Name, ...Name[]]
): error is ColonnadeError & { readonly code: (typeof ERROR_CODES)[Name] } {
  return error instanceof ColonnadeError && names.some((name) => ERROR_CODES[name] === error.code);
}
