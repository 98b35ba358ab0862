import { test } from 'vitest';
import { succeed } from '../../support/cluster.ts';
import { example } from '../../support/examples.ts';
import { KEYS, s3Installed, startS3 } from '../../support/s3.ts';
import { walk } from '../../support/walk.ts';
import type { Sources } from '../sources.ts';

export function manualTests(sources: Sources) {
  async function follow(page: string, database: string, edit = (step: string) => step) {
    const { cluster, postgres, clickHouse } = sources;
    await postgres.client.query(example(page, 'postgres'));
    for (const sql of example(page, 'clickhouse').split(';').slice(0, -1)) await clickHouse.query(sql.trim());
    await succeed(['create', database, '--url', cluster.url]);
    await walk(page, (step) => {
      const sql = edit(step.replace("'5432'", `'${postgres.port}'`).replace("'8123'", `'${clickHouse.port}'`));
      return succeed(['sql', '--url', cluster.url, '-d', database, '--format', 'csv', '-c', sql]);
    });
  }

  test('docs/reference/federation.md does what it says', () => follow('docs/reference/federation.md', 'manual'));

  test.skipIf(!s3Installed)('docs/how-to/four-sources.md does what it says', async ({ onTestFinished }) => {
    const s3 = await startS3();
    onTestFinished(s3.stop);
    await follow('docs/how-to/four-sources.md', 'four', (step) =>
      step
        .replace('http://127.0.0.1:8333', s3.endpoint)
        .replace('its key', KEYS.accessKeyId)
        .replace('its secret', KEYS.secretAccessKey),
    );
  });
}
