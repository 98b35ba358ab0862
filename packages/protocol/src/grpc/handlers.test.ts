import { PassThrough } from 'node:stream';
import { promisify } from 'node:util';
import { ChannelCredentials, Server, ServerCredentials } from '@grpc/grpc-js';
import { expect, onTestFinished, test } from 'vitest';
import { ColonnadeError } from '../error.ts';
import { WorkerService } from '../generated/colonnade/v1/node.ts';
import { Handlers } from './handlers.ts';
import { Peer } from './peer.ts';

test('a call that fails straight after a reply, while it waits for a request, ends with its error', async () => {
  const { run } = WorkerService;
  const server = new Server();
  onTestFinished(() => server.forceShutdown());
  const handler = new Handlers(() => {}).duplex(async function* (requests) {
    await requests.next();
    requests.next().catch(() => {});
    yield { outputs: [], last: false };
    throw new ColonnadeError('53100', 'the disk is full');
  });
  server.addService({ run }, { run: handler });
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', ServerCredentials.createInsecure());
  const peer = new Peer('the server', `127.0.0.1:${port}`, ChannelCredentials.createInsecure());
  onTestFinished(() => peer.close());
  const orders = new PassThrough({ objectMode: true });
  orders.write({ tasks: [] });
  const replies = peer.duplex(run, orders);
  expect((await replies.next()).value).toMatchObject({ last: false });
  await expect(replies.next()).rejects.toMatchObject({ code: '53100' });
});
