// The leader takes a rotation through its phases.
import { randomBytes, randomUUID } from 'node:crypto';
import { type Action, COLLECTIONS, type Node, put, type Rotation } from '@colonnade/catalog';
import { reseal } from '@colonnade/jobs';
import { ColonnadeError, type steward } from '@colonnade/protocol';
import { makeAuthority } from '../security/certificates.ts';
import { fingerprintOf, newKeyIn } from '../security/key-changes.ts';
import { presentPlace } from './homes.ts';
import { membersOf } from './members.ts';
import { moveLog } from './place-log.ts';
import { type Answers, type Progress, type Round, record, settle, settleAll } from './round.ts';

export async function rotate(round: Round): Promise<Progress> {
  const { state, directory, opened } = round;
  const rotation = state.rotations.get(1);
  if (!rotation || rotation.phase === 'done' || rotation.phase === 'prepared') return undefined;
  const advance = async (changes: Partial<Rotation>): Promise<Progress> => {
    await record(round, [put('rotations', { ...rotation, ...changes })]);
    return '';
  };
  const key = newKeyIn(directory.identity, rotation);
  if (!key) {
    if (rotation.phase !== 'accept') throw new ColonnadeError('XX001', 'the leader lacks the new key');
    // No node uses a key that an earlier leader may have made.
    const made = await makeKey(rotation.of, directory.identity.cluster);
    await advance({ fingerprint: fingerprintOf(made) });
    await settle(round, opened.self, { key: made });
    return '';
  }
  // A lost node may be taken back, so it too must have the key.
  const nodes = [...state.nodes.values()];
  const { reports, failures } = await settleAll(round, nodes, { key });
  if (failures.length > 0) return `it needs every node, so start or remove those that are down: ${failures.join('; ')}`;
  const waiting = rotation.of === 'ca' ? await restartMembers(round, nodes, reports) : undefined;
  if (waiting) return waiting;
  switch (rotation.phase) {
    case 'accept':
      return advance({ phase: rotation.pauses ? 'prepared' : 'use' });
    case 'use': {
      const { generation } = opened.backEnd.home;
      return advance(
        rotation.of === 'ca'
          ? { phase: 'retire' }
          : { phase: 'reseal', generation, since: round.leader.latest.version },
      );
    }
    case 'reseal':
      return (await sealAnew(round, rotation, reports)) ?? advance({ phase: 'retire' });
    case 'retire':
      return advance({ phase: 'done' });
  }
}

async function makeKey(of: Rotation['of'], cluster: string): Promise<steward.NewKey> {
  if (of === 'secret') return { secret: randomBytes(32).toString('base64'), caCertificate: '', caKey: '' };
  // Programs that are given two CAs of one name may try only the first.
  return { secret: '', ...(await makeAuthority(`${cluster} ${randomUUID().slice(0, 8)}`)) };
}

/** One at a time, and only while all the others serve. */
async function restartMembers(round: Round, nodes: readonly Node[], reports: Answers['reports']): Promise<Progress> {
  const members = nodes.filter(({ name }) => membersOf(round.state).some(({ node }) => node === name));
  const down = members.find(({ name }) => !reports.get(name)?.memberUp);
  if (down) return `etcd is not up on node "${down.name}"`;
  for (const member of members) await settle(round, member, { restart: true });
  return undefined;
}

async function sealAnew(asked: Round, rotation: Rotation, reports: Answers['reports']): Promise<Progress> {
  const [busy] = [...reports].find(([, { oldestPin = Infinity }]) => oldestPin <= (rotation.since ?? 0)) ?? [];
  if (busy) return `a transaction that began before the change is still open on node "${busy}"`;
  // Those transactions may have committed since the round began.
  const round = { ...asked, state: asked.leader.latest };
  const { state, opened } = round;
  if (state.rotations !== asked.state.rotations) return '';
  const actions = resealing(round);
  if (actions.length > 0) {
    await record(round, [...actions, put('rotations', { ...rotation, since: undefined })], { definitions: true });
    return '';
  }
  if (rotation.since === undefined) {
    // Snapshots up to here have the stored logins as they were.
    await record(round, [put('rotations', { ...rotation, since: state.catalogVersion })]);
    return '';
  }
  const { kind, generation } = opened.backEnd.home;
  if (state.logHomes.get(1)?.left) return 'the commit log is being erased where it was';
  // A move writes every entry anew.
  if (kind !== 'embedded' && generation === rotation.generation) return moveLog(round, presentPlace(round));
  return undefined;
}

function resealing({ state, directory: { secret } }: Round): Action[] {
  return COLLECTIONS.flatMap((collection) =>
    [...state[collection].values()].flatMap((object) => {
      let changed = false;
      const resealed = reseal(object, (sealed) => {
        const fresh = secret.reseal(sealed);
        changed ||= fresh !== sealed;
        return fresh;
      });
      return changed ? [put(collection, resealed)] : [];
    }),
  );
}
