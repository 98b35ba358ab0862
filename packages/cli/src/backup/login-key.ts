// A backup's stored logins are encrypted under a key of its own, which it keeps locked with the user's key file.
import { randomBytes, scryptSync } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { ColonnadeError, fileError } from '@colonnade/protocol';
import { ClusterSecret } from '@colonnade/server';
import { z } from 'zod';
import { report } from '../output/streams.ts';

export const lockedKeySchema = z.object({ salt: z.string(), sealed: z.string() });
export type LockedKey = z.infer<typeof lockedKeySchema>;

/** The file may hold a passphrase that a person chose, so guessing is made costly. */
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

export const KEY_HINT =
  'Give the key file that the backup was made with as --key-file, or leave the passwords empty with --without-logins.';

const defaultKeyFile = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'colonnade/backup.key');

/** The default file is made when it is first needed. */
export function lockKey(key: string, keyFile: string | undefined, folder: string): LockedKey {
  const path = resolve(keyFile ?? defaultKeyFile());
  if (path.startsWith(`${resolve(folder)}/`))
    throw new ColonnadeError('22023', `the key file ${path} is within the backup, whose logins it is to protect`);
  if (keyFile === undefined && !existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flag: 'wx', flush: true });
    report(`NOTICE: made the key file ${path}. Keep a copy elsewhere: stored logins cannot be restored without it.`);
  }
  const salt = randomBytes(16).toString('base64');
  return { salt, sealed: secretIn(path, salt).seal(key) };
}

/** Gives nothing if no file is named and the default is not there, or is another's: the restore may need no login. */
export function unlockKey({ salt, sealed }: LockedKey, keyFile: string | undefined): string | undefined {
  if (keyFile === undefined && !existsSync(defaultKeyFile())) return undefined;
  const secret = secretIn(keyFile ?? defaultKeyFile(), salt);
  try {
    return secret.unseal(sealed);
  } catch {
    if (keyFile === undefined) return undefined;
    throw new ColonnadeError('28P01', `${keyFile} is not the key file of this backup`, { hint: KEY_HINT });
  }
}

function secretIn(path: string, salt: string): ClusterSecret {
  let passphrase: string;
  try {
    passphrase = readFileSync(path, 'utf8').trim().normalize();
  } catch (error) {
    throw fileError(path, error);
  }
  if (passphrase === '') throw new ColonnadeError('22023', `the key file ${path} is empty`);
  return new ClusterSecret(scryptSync(passphrase, salt, 32, SCRYPT).toString('base64'));
}
