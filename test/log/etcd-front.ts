// Debian has etcd 3.4.23. This stands in front of one, and refuses the calls that a current release would.

import { etcd } from '@colonnade/protocol';
import { Client, credentials, type Metadata, Server, ServerCredentials, status } from '@grpc/grpc-js';
import { onTestFinished } from 'vitest';

type Refusal = { code: status; details: string } | undefined;

/** As `newUnaryInterceptor` and `newStreamInterceptor` of etcd 3.6 answer on a learner. */
export const asLearner = (): Refusal => ({
  code: status.FAILED_PRECONDITION,
  details: 'etcdserver: rpc not supported for learner',
});

/** As `kvServer.Compact` answers a user who is not root. */
export const asNotRoot = (path: string): Refusal =>
  path.endsWith('/Compact') ? { code: status.PERMISSION_DENIED, details: 'etcdserver: permission denied' } : undefined;

/** Gives the front's URL. */
export async function startFront(url: string, refusalOf: (path: string) => Refusal) {
  const behind = new Client(new URL(url).host, credentials.createInsecure());
  const server = new Server();
  const same = (bytes: Buffer) => bytes;
  for (const { path } of [etcd.KVService, etcd.LeaseService, etcd.AuthService].flatMap(Object.values)) {
    // Each of our streams is one exchange, which on the wire is a unary call.
    const relay = ({ request, metadata }: { request: Buffer; metadata: Metadata }, answer) => {
      const refusal = refusalOf(path);
      if (refusal) answer(refusal);
      else behind.makeUnaryRequest(path, same, same, request, metadata, answer);
    };
    server.register(path, relay, same, same, 'unary');
  }
  const port = await new Promise((resolve, reject) =>
    server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (error, bound) =>
      error ? reject(error) : resolve(bound),
    ),
  );
  onTestFinished(() => {
    server.forceShutdown();
    behind.close();
  });
  return `http://127.0.0.1:${port}`;
}
