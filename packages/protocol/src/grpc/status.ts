import { Metadata, type ServiceError, type StatusObject, status } from '@grpc/grpc-js';
import { ColonnadeError } from '../error.ts';
import { Error as ErrorMessage } from '../generated/colonnade/v1/query.ts';

const ERROR_TRAILER = 'colonnade-error-bin';
/** Trailers have to fit HTTP/2's header limit, whatever value a message quotes. */
const MAX_TEXT = 2000;

/** By SQLSTATE, or else by its class, for clients that know only gRPC. */
const STATUS_CODES: Readonly<Record<string, status>> = {
  '0A': status.UNIMPLEMENTED,
  '22': status.INVALID_ARGUMENT,
  '28': status.UNAUTHENTICATED,
  '40': status.ABORTED,
  '42': status.INVALID_ARGUMENT,
  '42501': status.PERMISSION_DENIED,
  '42P01': status.NOT_FOUND,
  '42P07': status.ALREADY_EXISTS,
  '53': status.RESOURCE_EXHAUSTED,
  '54': status.RESOURCE_EXHAUSTED,
  '57014': status.CANCELLED,
  '57P01': status.UNAVAILABLE,
  XX: status.INTERNAL,
};

const shorten = (text: string): string =>
  (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text).toWellFormed();

export function encodeError({ code, message, detail, hint, position, subject }: ColonnadeError): ErrorMessage {
  return { sqlstate: code, message: shorten(message), detail: detail && shorten(detail), hint, position, subject };
}

export function decodeError({ sqlstate, message, ...details }: ErrorMessage): ColonnadeError {
  return new ColonnadeError(sqlstate, message, details);
}

export function toStatus(error: ColonnadeError): StatusObject {
  const metadata = new Metadata();
  metadata.set(ERROR_TRAILER, Buffer.from(ErrorMessage.encode(encodeError(error)).finish()));
  const code = STATUS_CODES[error.code] ?? STATUS_CODES[error.code.slice(0, 2)] ?? status.FAILED_PRECONDITION;
  return { code, details: `${shorten(error.message)} (SQLSTATE ${error.code})`, metadata };
}

/** The error that the other side raised, if it was the other side and not the connection that failed. */
export function raisedError(failure: ServiceError): ColonnadeError | undefined {
  const [trailer] = failure.metadata?.get(ERROR_TRAILER) ?? [];
  return trailer instanceof Buffer ? decodeError(ErrorMessage.decode(trailer)) : undefined;
}
