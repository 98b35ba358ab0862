// Several nodes' links in this one process, over loopback.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Links } from '../../packages/kernel/src/exchange/links.ts';
import { Receiver } from '../../packages/kernel/src/exchange/receiver.ts';
import { Sender } from '../../packages/kernel/src/exchange/sender.ts';
import { issueCertificate, makeAuthority } from '../../packages/server/src/security/certificates.ts';

const descriptorOf = (socket) => socket._handle.fd;
let keys = 0;

/** A CA such as a cluster has, which issues certificates to nodes on loopback. */
export async function authority(name: string) {
  const made = await makeAuthority(name);
  return { certificate: made.caCertificate, issue: (node: string) => issueCertificate(made, node, ['localhost']) };
}

/** It is closed when the test ends. `dialled` has the names of the nodes to which it has opened a link. */
export async function linkedNode(name: string, options = {}) {
  const { trusted, pair = {}, refusal, spillLimit = Infinity } = options as Record<string, never>;
  const spillDirectory = mkdtempSync(join(tmpdir(), 'colonnade-links-'));
  const dialled: string[] = [];
  const accepted: number[] = [];
  const links: Links = new Links(
    { node: name, spillDirectory, spillLimit, diskReserve: 0 },
    {
      wanted(link, to) {
        dialled.push(to.name);
        const socket = connect(Number(to.address), '127.0.0.1').on('error', () => links.drop(link, 'it is down'));
        socket.once('data', () => {
          links.attach(link, descriptorOf(socket), { trusted });
          links.greet(link, 'hello');
          socket.destroy();
        });
      },
      greeted: (link) => links.admit(link, refusal),
      closed() {},
    },
  );
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    accepted.push(links.accept(descriptorOf(socket), pair));
    writeSync(descriptorOf(socket), '!');
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    links.close();
    rmSync(spillDirectory, { recursive: true });
  });
  return {
    name,
    address: `${(server.address() as AddressInfo).port}`,
    links,
    server,
    dialled,
    accepted,
    spillDirectory,
  };
}

export type LinkedNode = Awaited<ReturnType<typeof linkedNode>>;

/** The ends of one exchange. */
export function newExchange() {
  const key = `query ${keys++}`;
  return {
    key,
    sender: (from: LinkedNode, parts: LinkedNode[][], relayed = false) =>
      new Sender(from.links, { key, fragment: 0, parts, relayed }, new AbortController().signal),
    receiver(on: LinkedNode, senders = 1, allowance = 2 ** 30) {
      const receiver = new Receiver(on.links, key, new Map([[0, senders]]), allowance);
      receiver.ended.catch(() => {});
      return receiver;
    },
  };
}

/** A query's rows as another node's scan gets them, and the bytes that they took. */
export async function exchanged(engine, sql: string, types, allowance?: number) {
  const [from, to] = [await linkedNode('a'), await linkedNode('b')];
  const exchange = newExchange();
  const [sender, receiver] = [exchange.sender(from, [[to]]), exchange.receiver(to, 1, allowance)];
  await engine.batches(sql, types, { sender });
  const { bytes } = await sender.finish();
  return { input: receiver.input(0, types), bytes, receiver, to };
}
