// A model, not a measurement: what larger clusters would need if each node held as many rows as the measured ones.
import type { Database } from '@colonnade/client';
import type { FragmentDescription } from '@colonnade/planner';
import { answerOf } from './contest.ts';
import { duration, megabytes, recordRow, sum } from './figures.ts';
import { printLine, time } from './timing.ts';
import type { NamedQuery } from './tpch-data.ts';

/** Of one run through all the queries, in the whole cluster. */
export interface Traffic {
  readonly bytes: Readonly<Record<'Shuffle' | 'Broadcast' | 'Gather', number>>;
  readonly commitsASecond: number;
}

/** Milliseconds of CPU time in one run through all the queries. A node's are those of the busiest. */
export interface Costs {
  readonly nodes: number;
  readonly cpu: number;
  readonly coordinatorLoop: number;
  readonly nodeLoop: number;
  readonly nodeLinks: number;
}

/** Runs with next to no rows. They show what a query costs whatever its data. */
export interface SmallRuns {
  readonly queries: number;
  /** The first has as many nodes as the run with the real rows. */
  readonly fitted: readonly [Costs, Costs];
  readonly checked: Costs;
}

const LOOPS = {
  coordinatorLoop: "the coordinator's event loop",
  nodeLoop: "a node's event loop",
  nodeLinks: "a node's links",
} as const;
type Loop = keyof typeof LOOPS;

const SIZES = [16, 32, 64, 256];
const CORES = 8;
/** 10 Gbit/s. */
const BYTES_A_MS = 1.25e6;
const WRITERS = 16;
const COMMITS = 100;

export async function measureTraffic(db: Database, queries: readonly NamedQuery[]): Promise<Traffic> {
  const fragments: FragmentDescription[] = [];
  for (const { sql } of queries) {
    const [[plan] = []] = await answerOf(db, `EXPLAIN (ANALYZE, FORMAT JSON) ${sql}`);
    fragments.push(...JSON.parse(String(plan)).fragments);
  }
  const moved = (kind: string): number =>
    sum(fragments.map(({ exchange }) => (exchange?.kind === kind ? (exchange.bytesMoved ?? 0) : 0)));
  return {
    bytes: { Shuffle: moved('Shuffle'), Broadcast: moved('Broadcast'), Gather: moved('Gather') },
    commitsASecond: await commitRate(db),
  };
}

/** Each writer has a table of its own, so that no two inserts are committed as one. */
async function commitRate(db: Database): Promise<number> {
  const tables = Array.from({ length: WRITERS }, (_, at) => `commits_${at}`);
  for (const table of tables) await db.execute(`CREATE TABLE ${table} (n integer)`);
  const write = async (table: string): Promise<void> => {
    for (let n = 0; n < COMMITS; n++) await db.execute(`INSERT INTO ${table} VALUES ($1)`, [n]);
  };
  const milliseconds = await time(() => Promise.all(tables.map(write)));
  await db.execute(`DROP TABLE ${tables.join(', ')}`);
  return (1000 * WRITERS * COMMITS) / milliseconds;
}

/** What one more node adds. */
function slopeOf(loop: Loop, from: Costs, to: Costs): number {
  return Math.max(0, (to[loop] - from[loop]) / (to.nodes - from.nodes));
}

/** The milliseconds that each resource is busy for. Whichever is longest limits the queries a cluster can run. */
function busyAt(nodes: number, measured: Costs & Traffic, { fitted: [few], checked }: SmallRuns): [string, number][] {
  const growth = nodes / measured.nodes;
  const remote = (1 - 1 / nodes) / (1 - 1 / measured.nodes);
  const { Shuffle, Broadcast, Gather } = measured.bytes;
  const added = (loop: Loop): number => slopeOf(loop, few, checked) * (nodes - measured.nodes);
  // What the rows add to a loop's time grows with them, unless they are one node's own.
  const grown = (loop: Loop): number => Math.max(0, measured[loop] - few[loop]) * (growth - 1);
  const links = added('nodeLinks') + grown('nodeLinks') * (Broadcast / Math.max(1, Shuffle + Broadcast));
  return [
    ["a node's cores", (measured.cpu + added('nodeLoop') + links) / CORES],
    ["a node's network", (((Shuffle + Broadcast * growth) / measured.nodes) * remote) / BYTES_A_MS],
    [LOOPS.nodeLinks, measured.nodeLinks + links],
    [LOOPS.nodeLoop, measured.nodeLoop + added('nodeLoop')],
    [LOOPS.coordinatorLoop, measured.coordinatorLoop + added('coordinatorLoop') + grown('coordinatorLoop')],
    ["the coordinator's network", (Gather * growth) / BYTES_A_MS],
  ];
}

function row(name: string, ...cells: string[]): void {
  printLine(name.padEnd(44), ...cells.map((cell) => ` ${cell}`));
  recordRow(name, ...cells);
}

/** The model takes each loop's time to grow in a straight line. This draws it through two sizes, and tries a third. */
export function printCheck({ queries, fitted: [few, more], checked }: SmallRuns): void {
  console.log(`\nWith few rows: ${few.nodes}, ${more.nodes} and ${checked.nodes} nodes, foretold, each query and node`);
  for (const [loop, name] of Object.entries(LOOPS) as [Loop, string][]) {
    const foretold = more[loop] + slopeOf(loop, few, more) * (checked.nodes - more.nodes);
    const each = `${Math.round((1000 * slopeOf(loop, few, checked)) / queries)} µs`;
    row(`${name}, with few rows`, ...[few[loop], more[loop], checked[loop], foretold].map(duration), each);
  }
}

export function printModel(measured: Costs & Traffic, small: SmallRuns): void {
  console.log(`\nMeasured on ${measured.nodes} nodes`);
  for (const [kind, bytes] of Object.entries(measured.bytes)) row(`${kind}: bytes between processes`, megabytes(bytes));
  row("the busiest node's CPU time", duration(measured.cpu));
  for (const [loop, name] of Object.entries(LOOPS) as [Loop, string][])
    row(`CPU time of ${name}`, duration(measured[loop]));
  row('commits a second', `${Math.round(measured.commitsASecond)}`);
  printLine('\nA model'.padEnd(45), ...SIZES.map((nodes) => `${nodes} nodes`));
  const models = SIZES.map((nodes) => busyAt(nodes, measured, small));
  for (const [at, [name]] of (models[0] ?? []).entries())
    row(name, ...models.map((busy) => duration(busy[at]?.[1] ?? 0)));
  row('the bottleneck', ...models.map((busy) => busy.reduce((a, b) => (b[1] > a[1] ? b : a))[0]));
  row('commits a second, for each node', ...SIZES.map((nodes) => (measured.commitsASecond / nodes).toFixed(1)));
}
