import type { ErrorSubject } from './error-subject.ts';

export interface ErrorDetails {
  readonly detail?: string | undefined;
  readonly hint?: string | undefined;
  /** Counts characters of the statement from 1. */
  readonly position?: number | undefined;
  readonly subject?: ErrorSubject | undefined;
  /** The function in PostgreSQL that raises it, where drivers know the error by that. */
  readonly routine?: string | undefined;
  /** Stays in the process that raised the error, for its log. */
  readonly cause?: unknown;
}

/** The one error type. It crosses every boundary unchanged. */
export class ColonnadeError extends Error {
  override readonly name = 'ColonnadeError';
  /** The SQLSTATE. */
  readonly code: string;
  readonly detail: string | undefined;
  readonly hint: string | undefined;
  readonly position: number | undefined;
  readonly subject: ErrorSubject | undefined;
  readonly routine: string | undefined;

  constructor(code: string, message: string, details: ErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.detail = details.detail;
    this.hint = details.hint;
    this.position = details.position;
    this.subject = details.subject;
    this.routine = details.routine;
  }
}

/** A node that is draining has refused new work, and done none of it. */
export const SHUTTING_DOWN = '57P01';

export function unsupported(what: string, details?: ErrorDetails): ColonnadeError {
  return new ColonnadeError('0A000', `${what} is not supported`, details);
}

export function cancelled(): ColonnadeError {
  return new ColonnadeError('57014', 'canceling statement due to user request');
}

/** What a user is told about anything thrown. */
export function toColonnadeError(cause: unknown): ColonnadeError {
  if (cause instanceof ColonnadeError) return cause;
  if (!(cause instanceof Error)) return new ColonnadeError('XX000', `internal error: ${cause}`, { cause });
  if (cause.name === 'AbortError') return cause.cause instanceof ColonnadeError ? cause.cause : cancelled();
  const code = 'code' in cause ? String(cause.code) : '';
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return new ColonnadeError('XX001', cause.message, { cause });
  if ('syscall' in cause || code.startsWith('SQLITE_')) {
    return new ColonnadeError(code === 'ENOSPC' || code === 'SQLITE_FULL' ? '53100' : '58030', cause.message, {
      cause,
    });
  }
  return new ColonnadeError('XX000', `internal error: ${cause.message}`, { cause });
}

/** The error of a statement, as that of a script in which `before` comes first, in place of so many of its characters. */
export function positionedAfter(before: string, error: unknown, replaced = 0): unknown {
  if (!(error instanceof ColonnadeError) || error.position === undefined || before === '') return error;
  const { code, message, position } = error;
  return new ColonnadeError(code, message, { ...error, position: position - replaced + characterCount(before) });
}

/** As PostgreSQL counts them: a surrogate pair is one. */
export function characterCount(text: string): number {
  return text.replace(/[\udc00-\udfff]/g, '').length;
}

export function hasCode(error: unknown, ...codes: string[]): error is ColonnadeError {
  return error instanceof ColonnadeError && codes.includes(error.code);
}

/** For a value that an invariant says is there. */
export function present<T>(value: T | undefined | null, what = 'a value'): T {
  if (value === undefined || value === null) throw new ColonnadeError('XX000', `internal error: ${what} is missing`);
  return value;
}

/** Refuses, by name, something stored by a later release. */
export function checkFormat(what: string, found: number, known: number, ifDamaged?: string): void {
  if (found <= known) return;
  throw new ColonnadeError('55000', `${what} has format version ${found}, and this release reads up to ${known}`, {
    hint: `Run the release of Colonnade that wrote it, or a later one.${ifDamaged ? ` If no later one has run here, it is damaged: ${ifDamaged}` : ''}`,
  });
}
