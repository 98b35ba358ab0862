import { ColonnadeError } from '@colonnade/protocol';
import { kernelError } from '../duckdb/errors.ts';
import type { Outcome } from './native.ts';

/** For errors about spilled rows, by SQLSTATE. */
export const SPILL_HINTS: Readonly<Record<string, string>> = {
  53100: 'Drop or truncate tables, make room on that disk, or lower the setting disk_reserve.',
  53400: 'Raise the setting spill_limit.',
  XX001: 'No stored row is affected. Run the statement again, and look at that disk.',
};

export async function succeeded(outcome: Outcome): Promise<void> {
  const text = await outcome;
  if (text === '') return;
  const error = kernelError(text);
  const hint = SPILL_HINTS[error.code];
  throw hint ? new ColonnadeError(error.code, error.message, { hint }) : error;
}
