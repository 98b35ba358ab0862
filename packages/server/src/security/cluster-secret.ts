import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { ColonnadeError, sameSecret } from '@colonnade/protocol';

const SEAL_FORMAT = 'v1';
/** A fork's secret begins with the original's, which still opens what that sealed. */
const ORIGINAL_BYTES = 32;

type Purpose = 'login' | 'console' | 'cube' | 'join';

/** The one secret that all nodes share, and what is derived from it. Each use has a key of its own. */
export class ClusterSecret {
  #secret: Buffer;
  /** During a rotation, what this one made is accepted too. */
  #other: ClusterSecret | undefined;
  #fingerprint: string | undefined;
  readonly #credentials = new Map<string, string>();
  readonly #watchers = new Set<() => void>();

  constructor(base64: string) {
    this.#secret = Buffer.from(base64, 'base64');
  }

  change(base64: string, other: string | undefined): void {
    const before = this.accepted.map(({ fingerprint }) => fingerprint);
    this.#secret = Buffer.from(base64, 'base64');
    this.#other = other === undefined ? undefined : new ClusterSecret(other);
    this.#fingerprint = undefined;
    this.#credentials.clear();
    if (!before.every((fingerprint) => this.accepts(fingerprint))) for (const watcher of this.#watchers) watcher();
  }

  /** Calls it whenever a secret ceases to be accepted. Gives a function that stops that. */
  onRetired(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  get fingerprint(): string {
    this.#fingerprint ??= this.#derive('fingerprint').toString('base64url', 0, 12);
    return this.#fingerprint;
  }

  accepts(fingerprint: string): boolean {
    return this.accepted.some((secret) => secret.fingerprint === fingerprint);
  }

  /** The one in use comes first. */
  get accepted(): ClusterSecret[] {
    return this.#other ? [this, this.#other] : [this];
  }

  fork(name: string): string {
    const original = this.#secret.subarray(0, ORIGINAL_BYTES);
    return Buffer.concat([original, createHmac('sha256', original).update(`fork:${name}`).digest()]).toString('base64');
  }

  /** Good only at one node, so that whoever a node is led to call learns nothing of use elsewhere. */
  nodeCredential(target: string): string {
    const credential = this.#credentials.get(target) ?? this.#derive('node', target).toString('base64url');
    this.#credentials.set(target, credential);
    return credential;
  }

  directoryPassword(): string {
    return this.#derive('directory').toString('hex').slice(0, 40);
  }

  /** The same for a name each time, so that a login does not show whether the user exists. */
  decoySalt(user: string): string {
    return this.#derive('decoy', user).subarray(0, 16).toString('base64');
  }

  sign(purpose: Purpose, claims: object, lifetimeMs: number): string {
    const payload = Buffer.from(JSON.stringify({ ...claims, expires: Date.now() + lifetimeMs })).toString('base64url');
    return `${payload}.${this.#derive(purpose, payload).toString('base64url')}`;
  }

  /** The claims of a token that this cluster signed, unless it has expired. */
  verify<Claims>(purpose: Purpose, token: string): Claims | undefined {
    const [payload = '', signature = ''] = token.split('.');
    if (!sameSecret(signature, this.#derive(purpose, payload).toString('base64url')))
      return this.#other?.verify(purpose, token);
    const claims = JSON.parse(Buffer.from(payload, 'base64url').toString()) as Claims & { expires: number };
    return claims.expires > Date.now() ? claims : undefined;
  }

  seal(text: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.#derive('seal'), nonce);
    const sealed = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
    return `${SEAL_FORMAT}.${nonce.toString('base64')}.${sealed.toString('base64')}`;
  }

  unseal(text: string): string {
    try {
      return this.#open(text);
    } catch (cause) {
      if (this.#other) return this.#other.unseal(text);
      throw new ColonnadeError('28P01', "a stored password cannot be decrypted with the cluster's secret", {
        cause,
        hint: 'What was dropped before a rotation of the secret, and undropped since, needs its password again.',
      });
    }
  }

  /** Seals anew what the other secret has sealed, and leaves all else as it is. */
  reseal(text: string): string {
    try {
      return this.#other ? this.seal(this.#other.unseal(text)) : text;
    } catch {
      return text;
    }
  }

  #open(text: string): string {
    const [, nonce = '', content = ''] = text.split('.');
    const sealed = Buffer.from(content, 'base64');
    const decipher = createDecipheriv('aes-256-gcm', this.#derive('seal'), Buffer.from(nonce, 'base64'));
    decipher.setAuthTag(sealed.subarray(-16));
    return Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]).toString();
  }

  #derive(purpose: string, subject = ''): Buffer {
    const secret = purpose === 'seal' ? this.#secret.subarray(0, ORIGINAL_BYTES) : this.#secret;
    return createHmac('sha256', secret).update(`${purpose}:${subject}`).digest();
  }
}
