// What each phase of a rotation asks of a node's keys.
import { hash } from 'node:crypto';
import type { Rotation } from '@colonnade/catalog';
import { ColonnadeError, type steward } from '@colonnade/protocol';
import type { Identity } from '../directory/node-directory.ts';

const NO_KEY: steward.NewKey = { secret: '', caCertificate: '', caKey: '' };

export function fingerprintOf({ secret, caCertificate }: steward.NewKey): string {
  return hash('sha256', `fingerprint:${secret}${caCertificate}`);
}

/** The key of that kind which the node uses, and the one that it accepts too. */
function keysOf(identity: Identity, of: Rotation['of']): [steward.NewKey, steward.NewKey | undefined] {
  const { secret, otherSecret, caCertificate, caKey, otherAuthority } = identity;
  if (of === 'ca') return [{ ...NO_KEY, caCertificate, caKey }, otherAuthority && { ...NO_KEY, ...otherAuthority }];
  return [{ ...NO_KEY, secret }, otherSecret === undefined ? undefined : { ...NO_KEY, secret: otherSecret }];
}

export function newKeyIn(
  identity: Identity,
  { of, fingerprint }: Rotation,
  offered?: steward.NewKey,
): steward.NewKey | undefined {
  return [...keysOf(identity, of), offered].find((key) => key && fingerprintOf(key) === fingerprint);
}

/** A key that is offered is taken only if the log names it. */
export function identityFor(identity: Identity, rotation: Rotation, offered: steward.NewKey | undefined): Identity {
  const { of, phase } = rotation;
  const fresh = newKeyIn(identity, rotation, offered);
  if (!fresh && offered) throw new ColonnadeError('55000', 'that key is not the one of the rotation in progress');
  if (!fresh) return identity;
  const old = keysOf(identity, of).find((key) => key && fingerprintOf(key) !== rotation.fingerprint);
  const isAwaited = old && (phase === 'accept' || phase === 'prepared');
  const [used, other] = isAwaited ? [old, fresh] : [fresh, phase === 'retire' || phase === 'done' ? undefined : old];
  if (of === 'secret') return { ...identity, secret: used.secret, otherSecret: other?.secret };
  const otherAuthority = other && { caCertificate: other.caCertificate, caKey: other.caKey };
  return { ...identity, caCertificate: used.caCertificate, caKey: used.caKey, otherAuthority };
}
