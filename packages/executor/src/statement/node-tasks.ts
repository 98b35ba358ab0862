import type { ClusterState } from '@colonnade/catalog';
import type { Fragment, LoweredPlan, PrintedFragment, Site } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { type Scan, typesOf } from '@colonnade/sql';
import { encodeType } from '../nodes/messages.ts';
import { zonesUsed } from '../zones/zones-used.ts';
import type { RemoteSites } from './remote-sites.ts';
import type { Routes } from './routes.ts';
import { splitInput } from './split-shares.ts';
import { type Readers, storedInput } from './tasks.ts';

export interface TaskContext {
  readonly plan: LoweredPlan;
  readonly routes: Routes;
  readonly readers: Readers;
  readonly state: ClusterState;
  readonly remotes: RemoteSites;
  /** Where the last fragments' rows go, if not to the coordinator. */
  readonly sink: node.Task['sink'];
  /** Those whose rows stream through the coordinator. */
  readonly streamed: ReadonlySet<Fragment>;
  readonly profiled: boolean | undefined;
}

/** All of a task but its inputs. It is the same on each of the fragment's sites. */
export function taskOf(fragment: Fragment, { sql, picks, totals }: PrintedFragment, context: TaskContext): node.Task {
  const { sink, routes, streamed, profiled } = context;
  return {
    fragment: fragment.id,
    streams: streamed.has(fragment),
    sql,
    picks: [...picks],
    totals,
    profiled,
    inputs: [],
    zones: fragment.sites.some(({ kind }) => kind === 'node') ? zonesUsed(fragment) : [],
    output: typesOf(fragment).map(encodeType),
    sink: sink && !fragment.exchange ? sink : { $case: 'exchange', value: routes.sinkOf(fragment) },
  };
}

/** By node, its task for a fragment. */
export async function nodeTasks(
  fragment: Fragment,
  printed: PrintedFragment | undefined,
  context: TaskContext,
): Promise<Map<string, node.Task>> {
  const { plan, routes, readers, state } = context;
  const sites = fragment.sites.filter(({ kind }) => kind === 'node');
  if (sites.length === 0) return new Map();
  const task = taskOf(fragment, present(printed), context);
  const inputs: ((site: Site) => node.TaskInput)[] = [];
  for (const leaf of present(printed).inputs) {
    if (leaf.kind === 'provided') throw new ColonnadeError('XX000', `internal error: ${leaf.name} is not on a node`);
    if (leaf.kind === 'scan') {
      inputs.push(leaf.splits ? await sharesOf(leaf, fragment, context) : storedInput(state, readers, leaf));
      continue;
    }
    const types = typesOf(leaf).map(encodeType);
    const input = { fragment: leaf.fragment, types, expected: plan.plannedFor(fragment).get(leaf.fragment) };
    inputs.push((site) => ({
      source: { $case: 'exchange', value: { ...input, senders: routes.sendersTo(site, leaf.fragment) } },
    }));
  }
  return new Map(sites.map((site) => [site.name, { ...task, inputs: inputs.map((inputOn) => inputOn(site)) }]));
}

async function sharesOf(
  scan: Scan,
  { sites }: Fragment,
  { remotes }: TaskContext,
): Promise<(site: Site) => node.TaskInput> {
  if (scan.splits?.nodes.some((name) => sites.every((other) => other.name !== name)))
    throw new ColonnadeError('XX000', `internal error: some splits of ${scan.table.name} have no reader`);
  const division = await remotes.divide(scan);
  return ({ name }) => splitInput(scan, division, name);
}
