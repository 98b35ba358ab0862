// The simulated network. It stands in for the daemon's `connect.ts`, and carries each message as its real bytes.

import { abortable, ColonnadeError, type node, PeerUnreachable, toColonnadeError } from '@colonnade/protocol';
import { Metadata } from '@grpc/grpc-js';
import { below, oneIn } from './chance.ts';
import { setTimeout as sleep } from './clock.ts';

/** After so long, a silent connection is given up. */
const TIMEOUT_MS = 4000;

export interface Endpoint {
  name: string;
  address: string;
  alive: boolean;
  /** By the method's path. */
  handlers: Map<string, (request: never, call: { signal: AbortSignal }) => never>;
}

export const network = {
  listening: new Map<string, Endpoint>(),
  /** The process that is being put together. */
  caller: undefined as Endpoint | undefined,
  /** Addresses that nothing passes to or from. */
  cutOff: new Set<string>(),
  /** Messages are then lost, or come late and out of order. */
  stormy: false,
};

const NEVER = new AbortController().signal;

/** The log never moves here, so no call needs a header. */
const CALL = { signal: NEVER, metadata: new Metadata() };

export function nodeConnector() {
  const from = network.caller!;
  return (target: node.NodeAddress) => {
    const failure = (sent: boolean) => new PeerUnreachable(peer as never, sent, 'it does not answer');
    const isCut = () =>
      from.address !== target.address && [from, target].some(({ address }) => network.cutOff.has(address));

    /** One message crosses, or the connection fails. */
    async function cross(to: Endpoint, deliver?: () => unknown) {
      if (network.stormy && oneIn(8)) {
        if (deliver && oneIn(2))
          void sleep(below(3000))
            .then(() => to.alive && deliver())
            .catch(() => {});
        await sleep(below(200));
        throw failure(true);
      }
      await sleep(network.stormy ? below(100) : 1 + below(3));
      for (let waited = 0; isCut() && from.alive; waited += 250) {
        if (waited >= TIMEOUT_MS) throw failure(true);
        await sleep(250);
      }
      if (!to.alive || !from.alive) throw failure(true);
    }

    async function call(method, request, answer: (handle, request) => unknown) {
      const to = network.listening.get(target.address);
      if (!to || !from.alive || (isCut() && oneIn(2))) return sleep(1).then(() => Promise.reject(failure(false)));
      const bytes = method.requestSerialize(request);
      const deliver = async () => {
        const handle = to.handlers.get(method.path);
        if (to.name !== target.name) throw new ColonnadeError('08004', 'the call lacks the credential of this node');
        if (!handle) throw new ColonnadeError('08P01', 'it does not serve this call');
        return method.responseSerialize(await answer(handle, method.requestDeserialize(bytes)));
      };
      await cross(to, deliver);
      const reply = await deliver().catch(toColonnadeError);
      await cross(to);
      if (reply instanceof Error) throw reply;
      return method.responseDeserialize(reply);
    }

    const first = async (replies) => (await replies.next()).value;
    const peer = {
      name: `node "${target.name}" at ${target.address}`,
      unary: (method, request, { signal } = {} as { signal?: AbortSignal }) =>
        abortable(
          call(method, request, (handle, decoded) => handle(decoded, CALL)),
          signal,
        ),
      request: (method, request, { signal } = {} as { signal?: AbortSignal }) =>
        abortable(
          call(method, request, (handle, decoded) => first(handle([decoded], CALL))),
          signal,
        ),
      // The simulation's segments are one message each.
      async *stream(method, request) {
        yield await call(method, request, (handle, decoded) => first(handle(decoded, CALL)));
      },
      async *duplex(method, requests, { signal }: { signal?: AbortSignal }) {
        for await (const request of requests) yield await peer.request(method, request, { signal });
      },
      close() {},
    };
    return peer;
  };
}
