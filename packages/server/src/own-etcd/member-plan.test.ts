import type { EtcdMember, Node } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { peerUrlOf } from './addresses.ts';
import { nextChange } from './member-plan.ts';

/** Each argument lists nodes by their letters. */
function planFor({
  nodes = 'abc',
  members = 'abc',
  listed = members,
  down = '',
  leaving = '',
  learners = '',
  faulty = '',
}) {
  const memberOf = (node: string): EtcdMember => ({
    id: 1,
    node,
    host: node,
    port: 1,
    ensemble: '',
    peers: '',
    founder: true,
  });
  const nodeOf = (name: string): Node => ({
    name,
    role: 'both',
    address: `${name}:9`,
    status: leaving.includes(name) ? 'leaving' : 'active',
  });
  const reportOf = (name: string) =>
    faulty.includes(name) ? { memberUp: false, memberFault: 'gone' } : { memberUp: members.includes(name) };
  const change = nextChange({
    nodes: [...nodes].map(nodeOf),
    recorded: [...members].map(memberOf),
    listed: [...listed].map((id) => ({ id, peerUrls: [peerUrlOf(memberOf(id))], isLearner: learners.includes(id) })),
    reports: new Map([...nodes].filter((name) => !down.includes(name)).map((name) => [name, reportOf(name)])),
  });
  if (!change || change.kind === 'wait') return change?.kind;
  return `${change.kind} ${'id' in change ? change.id : 'node' in change ? change.node.name : change.member.node}`;
}

test.each([
  [{ down: 'c' }, undefined],
  [{ nodes: 'abcd' }, undefined],
  [{ nodes: 'abcde' }, 'add d'],
  [{ nodes: 'abcde', down: 'e' }, undefined],
  [{ nodes: 'abcdef', members: 'abcde', down: 'de' }, undefined],
  [{ nodes: 'abcd', members: 'abcd', down: 'b' }, 'remove b'],
  [{ nodes: 'abcd', leaving: 'a' }, 'add d'],
  [{ nodes: 'abcd', leaving: 'a', down: 'd' }, 'wait'],
  [{ nodes: 'abcd', members: 'abcd', leaving: 'a', learners: 'd' }, 'promote d'],
  [{ nodes: 'abcd', members: 'abcd', leaving: 'c' }, 'remove c'],
  [{ nodes: 'abcd', members: 'abcd', learners: 'd', down: 'd' }, 'remove d'],
  [{ nodes: 'abd' }, 'remove c'],
  [{ nodes: 'abd', down: 'b' }, 'wait'],
  [{ faulty: 'b' }, 'remove b'],
  [{ listed: 'ab' }, 'forget c'],
  [{ listed: 'abcd', learners: 'd' }, 'remove d'],
])('%o leads to %s', (cluster, change) => expect(planFor(cluster)).toBe(change));
