// How the work divides among more nodes, and grows with more rows. CPU time tells the first even where nodes share cores.

import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import type { LocalNode } from '../local-cluster.ts';
import { type CheckedQuery, checkedQueries, runChecked } from './checked-queries.ts';
import { cpuOf } from './cpu.ts';
import { duration, megabytes, report } from './figures.ts';
import { peaksDuring } from './memory.ts';
import { type Costs, measureTraffic, printCheck, printModel, type SmallRuns, type Traffic } from './model.ts';
import { type LoopTimes, loopTimesOf } from './threads.ts';
import { time } from './timing.ts';
import { loadedCluster, scaleOf, type TpchFiles } from './tpch-data.ts';

interface ScalingOptions extends TpchFiles {
  readonly tenth?: string;
  readonly small?: string;
  readonly keep?: string;
  /** The median counts. */
  readonly runs: number;
}

/** Of one run through all the queries. */
interface Stream extends Costs {
  readonly milliseconds: number;
  readonly peakBytes: number;
  readonly traffic?: Traffic | undefined;
}

const LEAST_GAINS = new Map([
  [2, 1.8],
  [4, 3.6],
  [8, 6.5],
]);
/** A new process spends seconds compiling its own code, however few its rows. */
const WARM_UPS = 3;
const REST_MS = 5000;
const MODELLED_FROM = 8;
const MOST_GROWTH = 11;

export async function benchScaling(options: ScalingOptions): Promise<void> {
  const queries = await checkedQueries(options);
  const name = `TPC-H scale ${await scaleOf(options.data)}`;
  const alone = await measure(options, 1, queries);
  for (const [nodes, least] of LEAST_GAINS) {
    const { small, tenth } = options;
    const stream = await measure(options, nodes, queries, nodes === MODELLED_FROM && small !== undefined);
    report(
      `${name}, speed-up on ${nodes} nodes, by the busiest process's CPU time`,
      alone.cpu / stream.cpu,
      { least },
      `${duration(stream.cpu)} against ${duration(alone.cpu)}`,
    );
    if (nodes === 2 && tenth) await compareWithTenth(stream, { ...options, data: tenth });
    if (stream.traffic && small)
      printModel({ ...stream, ...stream.traffic }, await benchManyNodes({ ...options, data: small }));
  }
}

/** With few rows, a query's cost is that of its messages. */
export async function benchManyNodes(options: ScalingOptions): Promise<SmallRuns> {
  const queries = await checkedQueries(options);
  const on = (nodes: number): Promise<Stream> => measure(options, nodes, queries);
  const fitted = [await on(MODELLED_FROM), await on(2 * MODELLED_FROM)] as const;
  const runs = { queries: queries.length, fitted, checked: await on(4 * MODELLED_FROM) };
  printCheck(runs);
  return runs;
}

async function compareWithTenth(large: Stream, options: ScalingOptions): Promise<void> {
  const small = await measure(options, 2, await checkedQueries(options));
  const times = `${duration(large.milliseconds)} against ${duration(small.milliseconds)}`;
  const peaks = `${megabytes(large.peakBytes)} against ${megabytes(small.peakBytes)}`;
  report('time at ten times the rows', large.milliseconds / small.milliseconds, { most: MOST_GROWTH }, times);
  report('peak memory at ten times the rows', large.peakBytes / small.peakBytes, { most: MOST_GROWTH }, peaks);
}

async function measure(
  { data, keep, runs }: ScalingOptions,
  nodes: number,
  queries: readonly CheckedQuery[],
  withTraffic = false,
): Promise<Stream> {
  const cluster = await loadedCluster(data, nodes, keep);
  // Equal threads do equal work, and what the load left in memory is no part of a query's peak. Nodes that
  // outnumber the cores have one thread already.
  if (nodes <= 2 || nodes < availableParallelism()) cluster.restart('threads=1');
  const db = await connect(cluster.url);
  for (let run = 0; run < WARM_UPS; run++) await runChecked(db, queries);
  const streams: Stream[] = [];
  const upkeep = await upkeepOf(cluster.nodes);
  for (let run = 0; run < runs; run++) streams.push(await runStream(db, cluster.nodes, queries, upkeep));
  const stream = streams.sort((a, b) => a.cpu - b.cpu)[runs >> 1] as Stream;
  const traffic = withTraffic ? await measureTraffic(db, queries) : undefined;
  await db.close();
  cluster.stop();
  return { ...stream, traffic };
}

/** What each node's loops use in a millisecond at rest. Nodes that share cores take long over a run, and that is not its cost. */
async function upkeepOf(nodes: readonly LocalNode[]): Promise<LoopTimes[]> {
  const before = nodes.map(loopTimesOf);
  await sleep(REST_MS);
  return nodes.map(loopTimesOf).map((now, at) => {
    const rate = (loop: keyof LoopTimes): number => (now[loop] - (before[at]?.[loop] ?? 0)) / REST_MS;
    return { events: rate('events'), links: rate('links') };
  });
}

async function runStream(
  db: Database,
  nodes: readonly LocalNode[],
  queries: readonly CheckedQuery[],
  upkeep: readonly LoopTimes[],
): Promise<Stream> {
  const sample = (node: LocalNode): Record<'cpu' | 'events' | 'links', number> => ({
    cpu: cpuOf(node),
    ...loopTimesOf(node),
  });
  const before = nodes.map(sample);
  let milliseconds = 0;
  const peaks = await peaksDuring(nodes, async () => {
    milliseconds = await time(() => runChecked(db, queries));
  });
  const after = nodes.map(sample);
  const used = (kind: 'cpu' | 'events' | 'links'): number[] =>
    after.map((now, at) => now[kind] - (before[at]?.[kind] ?? 0));
  const forQueries = (loop: keyof LoopTimes): number[] =>
    used(loop).map((all, at) => all - milliseconds * (upkeep[at]?.[loop] ?? 0));
  const most = (times: number[], coordinators: boolean): number =>
    Math.max(...times.filter((_, at) => (nodes[at]?.role === 'coordinator') === coordinators));
  console.log(`all ${queries.length} answers are right; CPU of each process: ${used('cpu').map(duration).join(', ')}`);
  return {
    nodes: nodes.filter(({ role }) => role !== 'coordinator').length,
    milliseconds,
    cpu: Math.max(...used('cpu')),
    coordinatorLoop: most(forQueries('events'), true),
    nodeLoop: most(forQueries('events'), false),
    nodeLinks: most(forQueries('links'), false),
    peakBytes: Math.max(...peaks),
  };
}
