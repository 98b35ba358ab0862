// What a server keeps instead of a password (RFC 5802, RFC 5803).
import { createHash, createHmac, pbkdf2, randomBytes, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { ColonnadeError, present } from './error.ts';
import { passwordForms } from './password-forms.ts';

const MIN_ITERATIONS = 4096;
/** A server may not make a client work for longer than this. */
const MAX_ITERATIONS = 1_000_000;

const HASHED_BY_SCRAM =
  /^SCRAM-SHA-256\$(\d+):((?:[A-Za-z\d+/]{4})*[A-Za-z\d+/]{2}[A-Za-z\d+/=]{2})\$([A-Za-z\d+/]{43}=):([A-Za-z\d+/]{43}=)$/;
const HASHED_BY_MD5 = /^md5[\da-f]{32}$/;

/** The strings are base64, here and below. */
export interface Salting {
  readonly iterations: number;
  readonly salt: string;
}

interface StoredKeys {
  readonly storedKey: string;
  readonly serverKey: string;
}

export interface Verifier extends Salting, StoredKeys {
  /** For the password's other forms, if it has any. */
  readonly others?: readonly StoredKeys[] | undefined;
  /** Tells it from other verifiers where the salt cannot, because a client chose that. */
  readonly stamp?: string | undefined;
}

export const hmac = (key: Uint8Array, text: string): Buffer => createHmac('sha256', key).update(text).digest();
export const sha256 = (bytes: Uint8Array): Buffer => createHash('sha256').update(bytes).digest();

/** Changes whenever the password is set, and tells nothing about it. */
export function stampOf({ stamp, salt }: Verifier): string {
  return stamp ?? salt;
}

export function soundIterations(iterations: number): boolean {
  return Number.isInteger(iterations) && iterations >= MIN_ITERATIONS && iterations <= MAX_ITERATIONS;
}

/** A pair for each form of the password. */
export function deriveKeys(
  password: string,
  { salt, iterations }: Salting,
): Promise<{ clientKey: Buffer; serverKey: Buffer }[]> {
  return Promise.all(
    passwordForms(password).map(async (form) => {
      const salted = await promisify(pbkdf2)(form, Buffer.from(salt, 'base64'), iterations, 32, 'sha256');
      return { clientKey: hmac(salted, 'Client Key'), serverKey: hmac(salted, 'Server Key') };
    }),
  );
}

export async function makeVerifier(
  password: string,
  salt = randomBytes(16).toString('base64'),
  iterations = MIN_ITERATIONS,
): Promise<Verifier> {
  const [first, ...others] = (await deriveKeys(password, { salt, iterations })).map(({ clientKey, serverKey }) => ({
    storedKey: sha256(clientKey).toString('base64'),
    serverKey: serverKey.toString('base64'),
  }));
  return { iterations, salt, ...present(first), ...(others.length > 0 && { others }) };
}

/** For a user's new password, which may come hashed already, as in PostgreSQL. An empty password has none. */
export async function verifierFor(text: string): Promise<Verifier | undefined> {
  if (HASHED_BY_MD5.test(text)) {
    throw new ColonnadeError('0A000', 'a password that is hashed by MD5 is not supported', {
      hint: "Logins use SCRAM-SHA-256. Give the password itself, or set it with psql's \\password.",
    });
  }
  const [hashed, count, salt = '', storedKey = '', serverKey = ''] = HASHED_BY_SCRAM.exec(text) ?? [];
  if (!hashed) return text === '' ? undefined : makeVerifier(text);
  const iterations = Number(count);
  if (!soundIterations(iterations))
    throw new ColonnadeError(
      '22023',
      `a hashed password must have from ${MIN_ITERATIONS} to ${MAX_ITERATIONS} iterations`,
    );
  const empty = await makeVerifier('', salt, iterations);
  return empty.storedKey === storedKey ? undefined : { iterations, salt, storedKey, serverKey, stamp: randomUUID() };
}
