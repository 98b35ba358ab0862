// What an operator should know, in plain words, and what to do about it.

import {
  activeNodes,
  type ClusterState,
  currentLayout,
  dataNodes,
  dataOf,
  describeLoss,
  isOpen,
  lostReplicas,
  lostRows,
  type Node,
  nextPlacement,
  qualifiedName,
  remedyForLoss,
  shardedTables,
} from '@colonnade/catalog';
import { type admin, counted, formatSize, listOf } from '@colonnade/protocol';
import { type Finding, faultyCopies, faultyDisks, type Observed, SEVERITIES } from './conditions.ts';
import { noFailover, openRotation } from './log-findings.ts';
import { leftTables, stalledSubscriptions } from './replication-findings.ts';

const MOST_NAMED = 5;
/** A follower is always a few entries behind while there are writes. */
const LATE_ENTRIES = 1000;

export function findingsOf(observed: Observed): admin.Finding[] {
  const kinds: ((observed: Observed) => Finding[])[] = [
    losses,
    unreadableShards,
    refusedWrites,
    faultyCopies,
    faultyDisks,
    absentNodes,
    weakLog,
    noFailover,
    openRotation,
    singleCopies,
    lateCopies,
    unspreadTables,
    openJobs,
    stalledSubscriptions,
    leftTables,
  ];
  return kinds
    .flatMap((find) => find(observed))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

function losses({ state }: Observed): Finding[] {
  const lost = lostRows(state);
  if (lost.length === 0) return [];
  const segments = [...state.data.values()].flatMap((data) => data.segments);
  const remedy = remedyForLoss(lostReplicas(state, segments));
  return [
    { severity: 'failing', problem: `No copy is left of ${listOf(lost)}, so queries that need them fail.`, remedy },
  ];
}

function unreadableShards({ state, down }: Observed): Finding[] {
  return [...state.shards.values()]
    .filter(({ placement }) => placement.every((name) => down.has(name)))
    .map(({ id, placement }) => ({
      severity: 'failing',
      problem: `Shard ${id} has no copy that is up, so statements that need it fail.`,
      remedy: `Start node ${placement.map((name) => `"${name}"`).join(' or ')}.`,
    }));
}

function refusedWrites({ state, down }: Observed): Finding[] {
  const storing = [...dataNodes(state), ...[...state.nodes.values()].filter(({ status }) => status === 'lost')];
  const [only, second] = storing.filter(({ name }) => !down.has(name));
  if (storing.length < 2 || !only || second) return [];
  const problem = `Node "${only.name}" is the only data node up, so writes that need two disks are refused.`;
  return [{ severity: 'failing', problem, remedy: 'Start, replace or remove the other data nodes.' }];
}

function absentNodes({ state, down }: Observed): Finding[] {
  return [...state.nodes.values()]
    .filter(({ name }) => down.has(name))
    .map((absent) => absentNode(state, down, absent));
}

function absentNode(state: ClusterState, down: ReadonlySet<string>, { name, address, role, status }: Node): Finding {
  const start = 'Start it, with colonnade start DIR on its machine';
  if (role === 'coordinator' || status === 'spare' || status === 'joined') {
    const problem = `Node "${name}" at ${address} ${status === 'joined' ? 'has never started' : 'is down'}. It holds no data.`;
    return { severity: 'notice', problem, remedy: `${start}, or forget it: colonnade node remove ${name}` };
  }
  const exposed = [...state.shards.values()]
    .filter(({ placement }) => placement.includes(name) && placement.filter((node) => !down.has(node)).length === 1)
    .map(({ id }) => id);
  const risk =
    exposed.length > 0 ? ` Only one copy is up of ${exposed.length > 1 ? 'shards' : 'shard'} ${listOf(exposed)}.` : '';
  const spare = [...state.nodes.values()].find((other) => other.status === 'spare' && !down.has(other.name));
  const sole = [...state.shards.values()].some(({ placement }) => `${placement}` === name);
  // Without --lost, the command refuses to give up rows whose other copies are down too.
  const remove = `colonnade node remove ${name}`;
  const rebuild = sole
    ? `${remove} --lost`
    : `colonnade node replace ${name} ${spare?.name ?? 'SPARE'}, or without a spare: ${remove}`;
  if (status !== 'lost') {
    const remedy = `${start}, and it catches up by itself. If its disk is gone for good: ${rebuild}`;
    return { severity: 'at risk', problem: `Node "${name}" at ${address} is down.${risk}`, remedy };
  }
  const job = [...state.jobs.values()].find((some) => isOpen(some) && 'node' in some.task && some.task.node === name);
  const advice = describeLoss(state, name)
    ? `It has last copies, so keep its directory. ${start}, and it is taken back. If its disk is gone for good: ${remove} --lost`
    : `Rebuild its copies: ${rebuild}`;
  const remedy = job ? `Job ${job.id} is rebuilding its copies.` : advice;
  return { severity: 'at risk', problem: `Node "${name}" is lost.${risk}`, remedy };
}

function weakLog({ state, log: { etcd, followers } }: Observed): Finding[] {
  const remedy =
    state.logHomes.get(1)?.kind === 'own'
      ? 'Start its node, or replace that: colonnade failover status names it.'
      : 'Start it, or replace it with etcdctl.';
  const up = etcd.filter((member) => member.up).length;
  const members = etcd.flatMap(({ url, up: isUp }): Finding[] => {
    const problem = `The etcd member at ${url} is down, and ${up} of ${etcd.length} are up. Commits need a majority.`;
    return isUp ? [] : [{ severity: 'at risk', problem, remedy }];
  });
  const late = followers.flatMap(({ name, behind = 0 }): Finding[] => {
    const problem = `Node "${name}" is behind by ${counted(behind, 'entry', 'entries')} of the commit log.`;
    return behind < LATE_ENTRIES ? [] : [{ severity: 'notice', problem, remedy: 'It is catching up by itself.' }];
  });
  return [...members, ...late];
}

function singleCopies({ state }: Observed): Finding[] {
  const single = [...state.shards.values()].filter((shard) => nextPlacement(shard).length === 1).map(({ id }) => id);
  if (single.length === 0) return [];
  const which =
    single.length === state.shards.size ? 'each shard' : `${single.length > 1 ? 'shards' : 'shard'} ${listOf(single)}`;
  const remedy =
    activeNodes(state).length > 1 ? 'Keep two: colonnade shard copies 2' : 'Join a second data node, or take backups.';
  return [{ severity: 'at risk', problem: `There is one copy of ${which}, so losing a disk loses rows.`, remedy }];
}

function lateCopies({ copies }: Observed): Finding[] {
  const behind = copies.filter(({ state }) => state === 'behind' || state === 'filling');
  return [...new Set(behind.map(({ node }) => node))].flatMap((name) => {
    const own = behind.filter(({ node }) => node === name);
    const segments = own.reduce((sum, copy) => sum + copy.missingSegments, 0);
    const bytes = own.reduce((sum, copy) => sum + copy.missingBytes, 0);
    const problem = `Node "${name}" is behind by ${counted(segments, 'segment')} (${formatSize(bytes)}).`;
    return segments > 0 ? [{ severity: 'notice', problem, remedy: 'It is catching up by itself.' }] : [];
  });
}

function unspreadTables({ state }: Observed): Finding[] {
  if ([...state.jobs.values()].some((job) => isOpen(job) && job.task.kind === 'rebalance')) return [];
  const { id: layout } = currentLayout(state);
  const names = shardedTables(state)
    .filter(
      ({ id, placement }) =>
        placement.layout !== layout || dataOf(state, id).segments.some((some) => some.layout !== layout),
    )
    .map(({ id }) => qualifiedName(state, id));
  if (names.length === 0) return [];
  const named =
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names;
  const problem = `Not yet spread over all ${state.shards.size} shards: ${listOf(named)}.`;
  return [{ severity: 'notice', problem, remedy: 'Move their rows: colonnade shard rebalance' }];
}

function openJobs({ state }: Observed): Finding[] {
  return [...state.jobs.values()].filter(isOpen).map(({ id, task, message }) => ({
    severity: 'notice',
    problem: `Job ${id} (${task.kind}) is ${message}.`,
    remedy: `It goes on by itself. To stop it: colonnade job cancel ${id}`,
  }));
}
