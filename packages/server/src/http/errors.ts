import { ColonnadeError, hasCode, toColonnadeError } from '@colonnade/protocol';
import { jsonReply, type Reply } from './route.ts';

/** An error of HTTP itself, whose status its SQLSTATE does not tell. */
export class HttpError extends ColonnadeError {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, code: string, message: string, headers: Readonly<Record<string, string>> = {}) {
    super(code, message);
    this.status = status;
    this.headers = headers;
  }
}

/** By SQLSTATE, or else by its class. Any other error is the request's own: 400. */
const STATUSES: Readonly<Record<string, number>> = {
  '08': 503,
  '08P01': 400,
  '23': 409,
  '28000': 403,
  '28P01': 403,
  '40': 409,
  '42501': 403,
  '53': 503,
  '55': 409,
  '57': 503,
  '57014': 400,
  '58': 500,
  XX: 500,
};

/** `beside` is sent along with the error. */
export function errorReply(error: ColonnadeError, beside: object = {}): Reply {
  const { code, message, detail, hint, position } = error;
  const own = error instanceof HttpError ? error : undefined;
  const status = own?.status ?? STATUSES[code] ?? STATUSES[code.slice(0, 2)] ?? 400;
  return {
    ...jsonReply({ ...beside, error: { code, message, detail, hint, position } }, status),
    error,
    headers: { ...own?.headers },
  };
}

/** The only source of status 401. A client answers that by sending its request again, so nothing may have run. */
export function loginRefusal(thrown: unknown, scheme: 'Basic' | 'Session'): Reply {
  const reply = errorReply(toColonnadeError(thrown));
  if (!hasCode(thrown, '28000', '28P01')) return reply;
  return { ...reply, status: 401, headers: { 'www-authenticate': `${scheme} realm="Colonnade", charset="UTF-8"` } };
}
