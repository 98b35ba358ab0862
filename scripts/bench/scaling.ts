// How the work divides among more nodes, and grows with more rows. CPU time tells the first even where nodes share cores.

import { connect, type Database } from '@colonnade/client';
import type { LocalNode } from '../local-cluster.ts';
import { type CheckedQuery, checkedQueries, runChecked } from './checked-queries.ts';
import { cpuOf } from './cpu.ts';
import { duration, megabytes, report, sum } from './figures.ts';
import { peaksDuring } from './memory.ts';
import { measureTraffic, printModel } from './model.ts';
import { time } from './timing.ts';
import { loadedCluster, scaleOf, type TpchFiles } from './tpch-data.ts';

interface ScalingOptions extends TpchFiles {
  readonly tenth?: string;
  readonly keep?: string;
}

/** Of one run through all the queries. */
interface Stream {
  readonly milliseconds: number;
  readonly busiestCpu: number;
  readonly coordinatorCpu: number;
  readonly peakBytes: number;
}

const LEAST_GAINS = new Map([
  [2, 1.8],
  [4, 3.3],
  [8, 6],
]);
/** A new process spends seconds compiling its own code, however few its rows. */
const WARM_UPS = 3;
/** The median counts. */
const RUNS = 3;
const MODELLED_FROM = 8;
const MOST_GROWTH = 11;

export async function benchScaling(options: ScalingOptions): Promise<void> {
  const queries = await checkedQueries(options);
  const name = `TPC-H scale ${await scaleOf(options.data)}`;
  const alone = await measure(options, 1, queries);
  for (const [nodes, least] of LEAST_GAINS) {
    const stream = await measure(options, nodes, queries);
    const from = `${duration(stream.busiestCpu)} against ${duration(alone.busiestCpu)}`;
    report(
      `${name}, times less CPU in the busiest process of ${nodes} nodes than of one`,
      alone.busiestCpu / stream.busiestCpu,
      { least },
      from,
    );
    if (nodes === 2 && options.tenth) await compareWithTenth(stream, { ...options, data: options.tenth });
  }
}

async function compareWithTenth(large: Stream, options: ScalingOptions): Promise<void> {
  const small = await measure(options, 2, await checkedQueries(options));
  const times = `${duration(large.milliseconds)} against ${duration(small.milliseconds)}`;
  const peaks = `${megabytes(large.peakBytes)} against ${megabytes(small.peakBytes)}`;
  report('time at ten times the rows', large.milliseconds / small.milliseconds, { most: MOST_GROWTH }, times);
  report('peak memory at ten times the rows', large.peakBytes / small.peakBytes, { most: MOST_GROWTH }, peaks);
}

async function measure(
  { data, keep }: ScalingOptions,
  nodes: number,
  queries: readonly CheckedQuery[],
): Promise<Stream> {
  const cluster = await loadedCluster(data, nodes, keep);
  // Equal threads do equal work, and what the load left in memory is no part of a query's peak.
  cluster.restart('threads=1');
  const db = await connect(cluster.url);
  for (let run = 0; run < WARM_UPS; run++) await runChecked(db, queries);
  const streams: Stream[] = [];
  for (let run = 0; run < RUNS; run++) streams.push(await runStream(db, cluster.nodes, queries));
  const stream = streams.sort((a, b) => a.busiestCpu - b.busiestCpu)[RUNS >> 1] as Stream;
  if (nodes === MODELLED_FROM) printModel({ nodes, ...stream, ...(await measureTraffic(db, queries)) });
  await db.close();
  cluster.stop();
  return stream;
}

async function runStream(db: Database, nodes: readonly LocalNode[], queries: readonly CheckedQuery[]): Promise<Stream> {
  const before = nodes.map(cpuOf);
  let milliseconds = 0;
  const peaks = await peaksDuring(nodes, async () => {
    milliseconds = await time(() => runChecked(db, queries));
  });
  const used = nodes.map((node, at) => cpuOf(node) - (before[at] ?? 0));
  const coordinatorCpu = sum(used.filter((_, at) => nodes[at]?.role === 'coordinator'));
  console.log(`all ${queries.length} answers are right; CPU of each process: ${used.map(duration).join(', ')}`);
  return { milliseconds, busiestCpu: Math.max(...used), coordinatorCpu, peakBytes: Math.max(...peaks) };
}
