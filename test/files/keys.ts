import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { rows, run } from './lake.ts';

export function keys() {
  let headers: IncomingHttpHeaders = {};
  const emptyBucket = createServer((request, response) => {
    ({ headers } = request);
    response.setHeader('connection', 'close');
    response.end('<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>');
  });
  beforeAll(() => once(emptyBucket.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => void emptyBucket.close());

  function define(name: string, more = '') {
    const endpoint = `http://127.0.0.1:${(emptyBucket.address() as AddressInfo).port}`;
    return run(`CREATE SERVER ${name} FOREIGN DATA WRAPPER files_fdw
        OPTIONS (url 's3://lake', endpoint '${endpoint}', region 'us-east-1'${more});
      CREATE FOREIGN TABLE ${name} (n int) SERVER ${name} OPTIONS (path '')`);
  }

  test('may be temporary, and their token is not shown', async () => {
    await define('borrowed');
    await run(`CREATE USER MAPPING FOR PUBLIC SERVER borrowed OPTIONS (access_key_id 'a', secret_access_key 'b', session_token 'c');
      ALTER USER MAPPING FOR PUBLIC SERVER borrowed OPTIONS (SET session_token 'd')`);
    expect(await rows('TABLE borrowed')).toEqual([]);
    expect(headers).toMatchObject({ 'x-amz-security-token': 'd', authorization: expect.stringContaining('=a/') });
    expect(await rows("SELECT umoptions FROM pg_user_mappings WHERE srvname = 'borrowed'")).toEqual([
      '{access_key_id=a}',
    ]);
  });

  test('are not needed for a public bucket', async () => {
    await define('unsigned', ", anonymous 'true'");
    expect(await rows('TABLE unsigned')).toEqual([]);
    expect(headers).not.toHaveProperty('authorization');
  });
}
