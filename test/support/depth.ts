// `npm test` runs the quick tests, and `npm run test:long` the long ones. Without DEPTH, vitest runs both.
export const runsQuick = process.env.DEPTH !== 'long';
export const runsLong = process.env.DEPTH !== 'quick';

/** These have tests of both depths, and ask which to run. */
export const MIXED_FILES = ['test/corpus/corpus.test.ts', 'test/simulation/simulation.test.ts'];

/** Roughly the slowest first. Any other file is quick. */
export const LONG_FILES = [
  'files/files',
  'faults/every-step',
  'console/console',
  'docs/machines',
  'cli/load',
  'deploy/five-hosts',
  'federation/servers',
  'faults/single/damaged-log',
  'writes/transfers',
  'faults/seeded/faults',
  'cluster/crashes',
  'docs/guides',
  'log/own-etcd',
  'writes/upkeep',
  'replication/publisher',
  'faults/single/copied-nodes',
  'cubes/query-cubes',
  'deploy/drain',
  'deploy/protocol',
  'copies/first-node',
  'faults/single/last-copies',
  'log/promote',
  'members/two-servers',
  'writes/small-writes',
  'writes/concurrency',
  'copies/growing',
  'fixtures/fixtures',
  'replication/kills',
  'cluster/resources',
  'postgres/limits',
  'writes/orphans',
  'users/hidden-values',
  'cli/flights',
  'cli/logs',
].map((name) => `test/${name}.test.ts`);
