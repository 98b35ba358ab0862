import { saslprep } from '@mongodb-js/saslprep';

export const MAX_PASSWORD_FORMS = 3;
/** A stranger's password must not keep a server busy. */
const MAX_MAPPED = 1024;

/**
 * What clients hash for a password, with SASLprep's result first. Most passwords have one form.
 *
 * PostgreSQL hashes the prepared password or, if SASLprep prohibits it, the password as it is. But libpq looks for
 * prohibited characters before normalizing, the RFC afterwards, and node-postgres not at all, so either may come.
 * Verifiers that release 0.1.0 stored are of the password in NFKC.
 */
export function passwordForms(password: string): string[] {
  const prepared = prepare(password);
  const forms = [prepared || password, password, prepared || unchecked(password), password.normalize('NFKC')];
  return [...new Set(forms)];
}

/** Empty if SASLprep prohibits it. */
function prepare(text: string): string {
  try {
    return saslprep(text);
  } catch {
    return '';
  }
}

/** SASLprep's mapping alone. The space keeps a character that maps to nothing from passing for a prohibited one. */
function unchecked(password: string): string {
  if (password.length > MAX_MAPPED) return password;
  const mapped = [...password].map((character) => (prepare(` ${character}`) || ` ${character}`).slice(1));
  return mapped.join('').normalize('NFKC') || password;
}
