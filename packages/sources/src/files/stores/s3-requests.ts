// The SDK asks again when it is throttled or refused a connection. It does not watch a reply that has begun.
import { abortable, ColonnadeError } from '@colonnade/protocol';

/** For a request that hangs, or whose reply is cut. */
const ATTEMPTS = 3;
const CUT = /^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE)$/;
const UNREACHED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|EPROTO)$|CERT|SSL|SIGNATURE/;

interface SdkError extends NodeJS.ErrnoException {
  readonly $metadata?: { readonly httpStatusCode?: number };
}

export const statusOf = (error: unknown): number | undefined => (error as SdkError).$metadata?.httpStatusCode;
export const cutShort = (): ColonnadeError => new ColonnadeError('08006', 'its reply was cut short');

export interface Patience {
  readonly quietMs: number;
  /** False if the work cannot be done twice. */
  readonly repeats: boolean;
}

/** `work` calls `heard` whenever the server shows that it is alive. */
export async function request<T>(
  url: string,
  { quietMs, repeats }: Patience,
  signal: AbortSignal,
  work: (abortSignal: AbortSignal, heard: () => void) => Promise<T>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    const own = new AbortController();
    const stop = (): void => own.abort(signal.reason);
    const hang = (): void => own.abort(new ColonnadeError('08006', `it has sent nothing for ${quietMs / 1000} s`));
    const timer = setTimeout(hang, quietMs);
    signal.addEventListener('abort', stop);
    try {
      return await abortable(
        work(own.signal, () => void timer.refresh()),
        own.signal,
      );
    } catch (cause) {
      own.abort(cause);
      signal.throwIfAborted();
      const error = named(cause);
      if (error.code === '40001') throw error;
      if (error.code !== '08006' || !repeats || attempt === ATTEMPTS)
        throw new ColonnadeError(error.code, `${url}: ${error.message}`, { hint: error.hint, cause });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
  }
}

function named(error: unknown): ColonnadeError {
  if (error instanceof ColonnadeError) return error;
  const { code = '', name, message } = error as SdkError;
  const status = statusOf(error);
  if (CUT.test(code) || (status !== undefined && status < 300)) return cutShort();
  if (UNREACHED.test(code) || name === 'TimeoutError')
    return new ColonnadeError('08001', `cannot connect: ${message || code}`);
  if (status === 401 || status === 403 || name === 'CredentialsProviderError')
    return new ColonnadeError('08004', `access is denied (${name}): ${message}`);
  if (status === 404) return new ColonnadeError('58P01', `${name}: ${message}`);
  if (status === 429 || status === 503) return new ColonnadeError('53000', `it is throttling requests (${name})`);
  return new ColonnadeError('HV000', `${name}${status ? ` (HTTP ${status})` : ''}: ${message}`);
}
