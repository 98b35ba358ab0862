import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { LocalCluster } from '../local-cluster.ts';
import { duration, report } from './figures.ts';
import { withPeakMemory } from './memory.ts';
import { watchStalls } from './stall-watch.ts';
import { time } from './timing.ts';

interface StallOptions {
  readonly nodes: number;
  readonly rows: number;
  readonly only?: RegExp;
}

type Ask = (sql: string, values?: unknown[]) => Promise<string>;
type Case = readonly [name: string, run: (ask: Ask) => Promise<unknown>, expected: string | number];

const SMALL = 10_000;
const series = <T>(count: number, item: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => item(n));
const thirds = (count: number): number[] => series(count, (n) => 3 * n);
const THIRDS = Math.ceil(SMALL / 3);
const where = (condition: string): string => `SELECT count(*) FROM small WHERE ${condition}`;

const STATEMENTS: readonly Case[] = [
  [
    'INSERT of 12 MB of VALUES',
    (ask) => ask(`INSERT INTO sink VALUES ${series(330_000, (n) => `(${n},'name ${n}',${n}.25,true)`)}`),
    330_000,
  ],
  ['IN list of 3 MB', (ask) => ask(where(`id IN (${thirds(420_000)})`)), THIRDS],
  ['NOT IN list of 3 MB', (ask) => ask(where(`id NOT IN (${thirds(420_000)})`)), SMALL - THIRDS],
  ['IN list of 4,000', (ask) => ask(where(`id IN (${thirds(4000)})`)), THIRDS],
  ['ARRAY of 3 MB', (ask) => ask(where(`id = ANY (ARRAY[${thirds(420_000)}])`)), THIRDS],
  ['array parameter of 3 MB', (ask) => ask(where('id = ANY ($1)'), [`{${thirds(420_000)}}`]), THIRDS],
  ['65,535 parameters', (ask) => ask(where(`id IN (${series(65_535, (n) => `$${n + 1}`)})`), thirds(65_535)), THIRDS],
  ['script of 50,000 statements', (ask) => ask(series(50_000, () => "SET application_name = 'a;b'").join(';')), 0],
  ['string of 12 MB', (ask) => ask(`SELECT length('${'x'.repeat(12e6)}')`), 12e6],
  [
    '4,000 ORs',
    (ask) =>
      ask(
        where(
          thirds(4000)
            .map((n) => `id = ${n}`)
            .join(' OR '),
        ),
      ),
    THIRDS,
  ],
  [
    'CASE of 4,000 branches',
    (ask) =>
      ask(
        where(
          `CASE id ${thirds(4000)
            .map((n) => `WHEN ${n} THEN true`)
            .join(' ')} END`,
        ),
      ),
    THIRDS,
  ],
  [
    'UNION of 900 branches',
    (ask) =>
      ask(`SELECT count(*) FROM (${series(900, (n) => `SELECT id FROM small WHERE id = ${n}`).join(' UNION ALL ')}) s`),
    900,
  ],
];

function changes(rows: number): Case[] {
  const compacted = async (ask: Ask): Promise<string> => {
    while ((await ask("SELECT sum(deleted) FROM sys.segments WHERE table_name = 'big'")) !== '0') await sleep(200);
    return ask('SELECT count(*) FROM big WHERE id >= 0');
  };
  const load = `INSERT INTO big SELECT generate_series(0, ${rows - 1})`;
  return [
    [`INSERT of ${rows / 1e6} million rows`, (ask) => ask(load), rows],
    ['DELETE of half of them', (ask) => ask('DELETE FROM big WHERE id % 2 = 0'), rows / 2],
    ['a scan after that', (ask) => ask('SELECT count(*) FROM big WHERE id % 2 = 1'), rows / 2],
    ['their compaction', compacted, rows / 2],
    ['DELETE of half of the compacted rows', (ask) => ask('DELETE FROM big WHERE id % 4 = 1'), rows / 4],
    ['their second compaction', compacted, rows / 4],
  ];
}

export async function benchStalls({ nodes, rows, only }: StallOptions): Promise<void> {
  const longestStall = watchStalls();
  const cluster = new LocalCluster(nodes);
  const client = new pg.Client(cluster.url.replace(/^colonnade:/, 'postgres:'));
  await client.connect();
  const ask: Ask = async (text, values = []) => {
    const result = await client.query({ text, values, rowMode: 'array' });
    return String(result.rows?.[0]?.[0] ?? result.rowCount ?? 0);
  };
  await ask('CREATE TABLE sink (id bigint, name text, price numeric(12, 2), sold boolean)');
  await ask("CREATE TABLE big (id bigint) WITH (shard_key = 'id')");
  await ask(`CREATE TABLE small WITH (shard_key = 'id') AS SELECT generate_series(0, ${SMALL - 1}) AS id`);
  const pids = cluster.nodes.map(({ pid }) => pid);
  for (const [name, run, expected] of [...STATEMENTS, ...changes(rows)]) {
    if (only && !only.test(name)) continue;
    let took = 0;
    const check = async (): Promise<void> => {
      const answer = await run(ask);
      if (answer !== String(expected)) throw new Error(`${name} gave ${answer}, not ${expected}`);
    };
    await withPeakMemory(cluster.nodes, async () => {
      const stall = await longestStall(pids, async () => {
        took = await time(check);
      });
      report(`longest stall: ${name}`, Math.round(stall), { most: 100, unit: ' ms' }, `it takes ${duration(took)}`);
    });
  }
  await client.end();
}
