// One request to a catalog, tried again while it is throttled or its reply is lost.
import { setTimeout } from 'node:timers/promises';
import { ColonnadeError } from '@colonnade/protocol';
import { MOST_METADATA_BYTES } from './locations.ts';

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
const PASSING = [429, 500, 502, 503, 504];

export interface Reply {
  readonly status: number;
  readonly text: string;
}

export async function request(url: string, init: RequestInit, timeoutMs: number, signal: AbortSignal): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    const limit = AbortSignal.timeout(timeoutMs);
    let pause = FIRST_PAUSE_MS * 2 ** (attempt - 1);
    try {
      // A redirect would take the secrets to an address that no admin has named.
      const response = await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.any([signal, limit]) });
      const reply = { status: response.status, text: await textOf(response) };
      if (attempt === ATTEMPTS || !PASSING.includes(reply.status)) return reply;
      pause = 1000 * Number(response.headers.get('retry-after')) || pause;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof ColonnadeError) throw error;
      if (limit.aborted) throw new ColonnadeError('08006', `its catalog has not answered in ${timeoutMs / 1000} s`);
      // The error's own message may quote a header.
      const { cause } = error as { cause?: Error };
      if (attempt === ATTEMPTS)
        throw new ColonnadeError('08001', 'its catalog gives no reply', { detail: cause?.message });
    }
    await setTimeout(Math.min(pause, LONGEST_PAUSE_MS), undefined, { signal });
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_METADATA_BYTES) throw new ColonnadeError('54000', "its catalog's reply is larger than 256 MB");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function refusal({ status, text }: Reply): ColonnadeError {
  const detail = /"(?:message|error_description)"\s*:\s*"((?:[^"\\]|\\.){1,500})/.exec(text)?.[1];
  if (status === 401 || status === 419) return new ColonnadeError('08004', 'its catalog refused the login', { detail });
  const code = status === 403 ? '42501' : status === 429 || status === 503 ? '53000' : 'HV000';
  return new ColonnadeError(code, `its catalog answered with the status ${status}`, { detail });
}
