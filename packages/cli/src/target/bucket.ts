import { ColonnadeError } from '@colonnade/protocol';
import { DEFAULT_REGION, type FileStore, openBucket, QUIET_SECONDS } from '@colonnade/sources';

const CONNECT_TIMEOUT_MS = 10_000;

export const isInBucket = (path: string): boolean => path.startsWith('s3://');

/** With the endpoint and the keys of the variables that Amazon's own tools read. */
export function bucketAt(url: string): Promise<FileStore> {
  const { env } = process;
  if (!/^s3:\/\/[\w.-]+(\/|$)/.test(url)) throw new ColonnadeError('22023', `${url} does not name a bucket`);
  const [accessKeyId, secretAccessKey, sessionToken] = [
    env.AWS_ACCESS_KEY_ID,
    env.AWS_SECRET_ACCESS_KEY,
    env.AWS_SESSION_TOKEN,
  ];
  const keys =
    accessKeyId && secretAccessKey
      ? { accessKeyId, secretAccessKey, ...(sessionToken && { sessionToken }) }
      : undefined;
  if (!keys && env.COLONNADE_CLOUD_CREDENTIALS !== 'on') {
    throw new ColonnadeError('28000', `${url} needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY`, {
      hint: "To use this machine's own AWS profile or role instead, set COLONNADE_CLOUD_CREDENTIALS=on.",
    });
  }
  return openBucket(url, {
    endpoint: env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined,
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || DEFAULT_REGION,
    keys,
    connectTimeoutMs: CONNECT_TIMEOUT_MS,
    readTimeoutMs: 1000 * QUIET_SECONDS,
  });
}
