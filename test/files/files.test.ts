import { rmSync } from 'node:fs';
import { afterAll, describe } from 'vitest';
import { temporaryDirectory } from '../support/cluster.ts';
import { pyicebergInstalled } from '../support/iceberg.ts';
import { s3Installed } from '../support/s3.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { buckets } from './buckets.ts';
import { exporting } from './exporting.ts';
import { iceberg } from './iceberg.ts';
import { keys } from './keys.ts';
import { lake, run } from './lake.ts';
import { reading } from './reading.ts';

lake.root = temporaryDirectory();
afterAll(() => rmSync(lake.root, { recursive: true }));
shareCluster({ nodes: 2, settings: [`file_roots=${lake.root}`, 'file_cache=8MB'] }, (shared) => {
  Object.assign(lake, shared);
  return run(`CREATE SERVER disk FOREIGN DATA WRAPPER files_fdw OPTIONS (url 'file://${lake.root}/data')`);
});

describe('a table of files', reading);
describe('COPY TO SERVER', exporting);
describe("a bucket's keys", keys);
describe.skipIf(!pyicebergInstalled)('an Iceberg table', iceberg);
describe.skipIf(!s3Installed)('in a bucket', buckets);
