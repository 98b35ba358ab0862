// SeaweedFS, from .ci/install-seaweedfs, as an S3 server on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  CreateBucketCommand,
  DeleteObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { EMULATOR } from './emulator.ts';
import { freePort } from './ports.ts';

const WEED = join(homedir(), '.cache/colonnade/seaweedfs/bin/weed');
const SERVICES = ['master', 'volume', 'filer', 's3'];

export const s3Installed = [WEED, ...EMULATOR.slice(0, 1)].every((path) => existsSync(path));
if (!s3Installed && process.env.CI === 'true') throw new Error('SeaweedFS is not installed');

const BUCKET = 'lake';
export const KEYS = { accessKeyId: 'tester', secretAccessKey: 'a-secret-of-the-tests' };

/** Defines a server of `files_fdw` that everybody may read. */
export const serverSql = (name: string, endpoint: string, prefix: string, more = '') =>
  `CREATE SERVER ${name} FOREIGN DATA WRAPPER files_fdw OPTIONS (url 's3://${BUCKET}/${prefix}', endpoint '${endpoint}'${more});
  CREATE USER MAPPING FOR PUBLIC SERVER ${name} OPTIONS (access_key_id '${KEYS.accessKeyId}', secret_access_key '${KEYS.secretAccessKey}')`;

/** What the command needs for `s3://`. */
export const s3Environment = (endpoint: string) => ({
  AWS_ENDPOINT_URL: endpoint,
  AWS_ENDPOINT_URL_S3: undefined,
  AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
  AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
  AWS_SESSION_TOKEN: undefined,
});

/** A new server with one empty bucket. */
export async function startS3() {
  const directory = mkdtempSync(join(tmpdir(), 'colonnade-s3-'));
  const ports = new Set<number>();
  while (ports.size < 2 * SERVICES.length) ports.add(await freePort());
  const [http, grpc] = [[...ports].slice(0, SERVICES.length), [...ports].slice(SERVICES.length)];
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  const identities = [{ name: 'tester', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(directory, 's3.json'), JSON.stringify({ identities }));
  const flags = [
    ...['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false', '-master.peers=none', `-dir=${directory}`],
    ...['-master.volumeSizeLimitMB=1024', '-volume.max=32', '-volume.minFreeSpace=0'],
    ...['-s3', '-s3.config=s3.json', '-s3.port.iceberg=0', '-s3.iam=false'],
    ...['filer', 's3'].map((name) => `-${name}.localSocket=${directory}/${name}.sock`),
    ...SERVICES.flatMap((name, at) => [`-${name}.port=${http[at]}`, `-${name}.port.grpc=${grpc[at]}`]),
  ];
  const [program, ...words] = [...EMULATOR, WEED, 'server', ...flags];
  const env = { HOME: directory, TMPDIR: directory, AWS_EC2_METADATA_DISABLED: 'true' };
  const server = spawn(program!, words, { cwd: directory, stdio: ['ignore', 'ignore', 'pipe'], env });
  let log = '';
  server.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-4000);
  });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);

  const endpoint = `http://127.0.0.1:${http.at(-1)}`;
  const client = new S3Client({
    endpoint,
    region: 'us-east-1',
    credentials: { ...KEYS },
    forcePathStyle: true,
    defaultsMode: 'standard',
    // A new server fails some writes while it makes its volumes.
    maxAttempts: 10,
    requestChecksumCalculation: 'WHEN_REQUIRED',
  });
  const put = (Key: string, Body: string | Uint8Array) =>
    client.send(new PutObjectCommand({ Bucket: BUCKET, Key, Body }));
  const remove = (Key: string) => client.send(new DeleteObjectCommand({ Bucket: BUCKET, Key }));
  const until = async (work: () => Promise<unknown>) => {
    while (!(await work().catch(() => undefined))) {
      if (server.exitCode !== null || server.signalCode) throw new Error(`SeaweedFS did not start: ${log}`);
      await setTimeout(100);
    }
  };
  await until(() =>
    client.send(new CreateBucketCommand({ Bucket: BUCKET })).catch(({ name }) => /^BucketAlready/.test(name)),
  );
  await until(() => put('ready', 'yes'));

  async function keys(Prefix: string) {
    const found: string[] = [];
    for await (const page of paginateListObjectsV2({ client }, { Bucket: BUCKET, Prefix }))
      found.push(...(page.Contents ?? []).map(({ Key }) => Key!.slice(Prefix.length)));
    return found;
  }
  async function stop() {
    client.destroy();
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(directory, { recursive: true, force: true });
  }
  return { endpoint, put, remove, keys, stop };
}

export type S3 = Awaited<ReturnType<typeof startS3>>;
