import { once } from 'node:events';
import { promisify } from 'node:util';
import { ChannelCredentials, Server, ServerCredentials, type ServerWritableStream } from '@grpc/grpc-js';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerService } from '../generated/colonnade/v1/node.ts';
import { Peer } from './peer.ts';

test('replies that a server sent before it left can still be read afterwards', async () => {
  const { readSegment, ping } = WorkerService;
  const server = new Server();
  let sent: Promise<unknown> | undefined;
  server.addService(
    { readSegment },
    {
      readSegment(call: ServerWritableStream<unknown, unknown>) {
        sent = once(call, 'close');
        for (let n = 0; n < 200; n++) call.write({ bytes: Buffer.alloc(10_000) });
        call.end();
      },
    },
  );
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', ServerCredentials.createInsecure());
  const peer = new Peer('the server', `127.0.0.1:${port}`, ChannelCredentials.createInsecure());
  onTestFinished(() => peer.close());
  const replies = peer.stream(readSegment, { id: 'a' });
  await replies.next();
  await sent;
  await promisify(server.tryShutdown.bind(server))();
  await expect(peer.unary(ping, {})).rejects.toMatchObject({ code: expect.stringMatching(/^0800/) });
  let read = 1;
  for await (const _ of replies) read++;
  expect(read).toBe(200);
});

test('a failure is told in a later turn, when HTTP/2 has finished with the stream', async () => {
  const { ping } = WorkerService;
  const server = new Server();
  onTestFinished(() => server.forceShutdown());
  const called = new Promise((resolve) => server.addService({ ping }, { ping: resolve }));
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', ServerCredentials.createInsecure());
  const peer = new Peer('the server', `127.0.0.1:${port}`, ChannelCredentials.createInsecure());
  onTestFinished(() => peer.close());
  const events: string[] = [];
  const failed = peer.unary(ping, {}).catch(() => events.push('failure'));
  await called;
  setImmediate(() => events.push('turn'));
  peer.abandon();
  await failed;
  expect(events).toEqual(['turn', 'failure']);
});
