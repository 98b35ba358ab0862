import { startPostgres } from '../../test/support/postgres.ts';
import { LocalCluster } from '../local-cluster.ts';
import { report } from './figures.ts';
import { CLIENTS, cpuMilliseconds, type Outcome, pgbench, postgresUrl, setUp, type Work } from './pgbench.ts';

const MANY_NODES = 8;
/** After three seconds, compiling still took a fifth of the nodes' time. */
const WARM_UP_SECONDS = 30;
const EVENT = '(id bigint, account integer, note text, at timestamptz)';
const RANDOM = '\\set id random(1, 1000000000)\n\\set account random(1, 10)\n';
const insertInto = (table: string): string => `INSERT INTO ${table} VALUES (:id, :account, 'an event', now());\n`;
const clients = [...Array(CLIENTS).keys()];

export const INSERTS: Work = { setup: [`CREATE TABLE plain ${EVENT}`], script: RANDOM + insertInto('plain') };

const BESIDE_POSTGRES = {
  inserts: { title: 'one-row inserts', most: 5, work: INSERTS },
  serial: {
    title: 'one-row inserts with a bigserial key',
    most: 8,
    work: {
      setup: ['CREATE TABLE numbered (id bigserial PRIMARY KEY, account integer, note text, at timestamptz)'],
      script: `${RANDOM}INSERT INTO numbered (account, note, at) VALUES (:account, 'an event', now());\n`,
    },
  },
  contended: {
    title: 'transactions that update one of ten rows and insert one',
    most: 20,
    work: {
      setup: [
        'CREATE TABLE accounts (id integer PRIMARY KEY, balance bigint)',
        'INSERT INTO accounts SELECT n, 0 FROM generate_series(1, 10) AS series(n)',
        `CREATE TABLE history ${EVENT}`,
      ],
      script: `${RANDOM}BEGIN;\nUPDATE accounts SET balance = balance + 1 WHERE id = :account;\n${insertInto('history')}COMMIT;\n`,
    },
  },
};

const SEPARATE: Work = {
  setup: clients.map((client) => `CREATE TABLE own_${client} ${EVENT}`),
  script:
    RANDOM + clients.map((client) => `\\if :client_id = ${client}\n${insertInto(`own_${client}`)}\\endif\n`).join(''),
};

export interface SmallCommitOptions {
  readonly seconds: number;
  readonly only?: keyof typeof BESIDE_POSTGRES | 'separate';
}

export async function benchSmallCommits(cluster: LocalCluster, { seconds, only }: SmallCommitOptions): Promise<void> {
  const postgres = await startPostgres({ fsync: 'on' });
  const url = `postgres://postgres@127.0.0.1:${postgres.port}/postgres`;
  for (const [name, { title, most, work }] of Object.entries(BESIDE_POSTGRES)) {
    if (only !== undefined && only !== name) continue;
    await warmUp(url, work, seconds);
    const theirs = await pgbench(url, work, seconds);
    const ours = await measure(cluster, work, seconds);
    const rates = `${describe(ours)}, against ${Math.round(theirs.rate)}`;
    report(`${title}, times fewer than PostgreSQL's`, theirs.rate / ours.rate, { most }, rates);
  }
  await postgres.stop();
  if (only !== undefined && only !== 'separate') return;
  const few = await measure(cluster, SEPARATE, seconds);
  const larger = new LocalCluster(MANY_NODES);
  const many = await measure(larger, SEPARATE, seconds);
  larger.stop();
  const title = `commits to separate tables on ${MANY_NODES} nodes, as a share of those on fewer`;
  report(title, many.rate / few.rate, { least: 0.5 }, `${describe(many)}, against ${describe(few)}`);
}

async function warmUp(url: string, work: Work, seconds: number): Promise<void> {
  await setUp(url, work);
  await pgbench(url, work, Math.min(2 * seconds, WARM_UP_SECONDS));
}

type Measured = Outcome & { readonly cpuMs: number };

async function measure(cluster: LocalCluster, work: Work, seconds: number): Promise<Measured> {
  const url = postgresUrl(cluster);
  await warmUp(url, work, seconds);
  const before = cpuMilliseconds(cluster);
  const outcome = await pgbench(url, work, seconds);
  return { ...outcome, cpuMs: (cpuMilliseconds(cluster) - before) / outcome.commits };
}

function describe({ rate, cpuMs, commits, failures }: Measured): string {
  const failed = failures > 0 ? `, ${Math.round((100 * failures) / (commits + failures))}% failed` : '';
  return `${Math.round(rate)} a second (${cpuMs.toFixed(2)} ms of CPU each${failed})`;
}
