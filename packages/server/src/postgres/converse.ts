import { changingParameters } from '@colonnade/coordinator';
import { ColonnadeError, MAX_MESSAGE_BYTES, takingTurns, toColonnadeError, unsupported } from '@colonnade/protocol';
import type { Backend } from './backend.ts';
import { bind, close, describe, execute, parse } from './extended-query.ts';
import { simpleQuery } from './simple-query.ts';
import type { Body } from './wire/body.ts';
import { BrokenStream, type Message } from './wire/channel.ts';
import { errorResponse, parameterStatus, readyForQuery } from './wire/replies.ts';

type Handler = (backend: Backend, body: Body) => Promise<void>;

const drop: Handler = async () => {};

const HANDLERS = new Map<string, Handler>([
  ['Q', simpleQuery],
  ['P', parse],
  ['B', bind],
  ['D', describe],
  ['E', execute],
  ['C', close],
  ['H', ({ channel }) => channel.flush()],
  ['S', (backend) => backend.commitImplicit()],
  ['F', () => Promise.reject(unsupported('the function call message'))],
  // The rest of a COPY that has failed.
  ['d', drop],
  ['c', drop],
  ['f', drop],
]);

/** The messages that are answered with ReadyForQuery. */
const LAST_OF_REQUEST = 'QSF';

/**
 * Answers a client's messages until it says that it is done. What it throws ends the connection, as does
 * `draining` between two transactions.
 */
export async function converse(
  backend: Backend,
  report: (error: ColonnadeError) => void,
  draining: AbortSignal,
): Promise<void> {
  const { channel } = backend;
  const told = new Map<string, string>();
  // A pipeline's messages are at hand already, and many of them wait for nothing.
  const pause = takingTurns();
  let failed = false;
  await ready(backend, told);
  for (let between = true; ; ) {
    const idle: boolean = between && !backend.session.block && backend.portals.size === 0;
    if (idle) draining.throwIfAborted();
    const { type, body }: Message = await (idle ? channel.read(MAX_MESSAGE_BYTES, draining) : nextMessage(backend));
    between = LAST_OF_REQUEST.includes(type);
    if (type === 'X') return;
    const handle = HANDLERS.get(type);
    if (!handle) throw new BrokenStream(`invalid frontend message type ${type.charCodeAt(0)}`);
    // After an error, all up to the next Sync is skipped.
    if (failed && type !== 'S') continue;
    try {
      await handle(backend, body);
    } catch (thrown) {
      if (thrown instanceof BrokenStream || channel.closed.aborted) throw thrown;
      const error = toColonnadeError(thrown);
      report(error);
      channel.send(errorResponse('ERROR', error));
      await backend.fail();
      failed = !LAST_OF_REQUEST.includes(type);
      if (failed) await channel.flush();
    }
    if (LAST_OF_REQUEST.includes(type)) {
      failed = false;
      await ready(backend, told);
    } else await channel.flushIfFull().then(pause);
  }
}

function ready({ channel, session }: Backend, told: Map<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(changingParameters(session.settings))) {
    if (told.get(name) !== value) channel.send(parameterStatus(name, value));
    told.set(name, value);
  }
  channel.send(readyForQuery(session.block ? (session.block.failed ? 'E' : 'T') : 'I'));
  return channel.flush();
}

/** An open cursor holds memory on the nodes, so even outside a transaction it may not be idle for ever. */
async function nextMessage({ channel, session, portals }: Backend): Promise<Message> {
  const { block, idleTimeoutMs } = session;
  const isTimed = idleTimeoutMs !== 0 && (block || portals.size > 0);
  if (!isTimed || !channel.arrived().next().done) return channel.read(MAX_MESSAGE_BYTES);
  const idle = new AbortController();
  const timer = setTimeout(
    () => idle.abort(new ColonnadeError('25P03', 'terminating connection due to idle-in-transaction timeout')),
    idleTimeoutMs,
  );
  return channel.read(MAX_MESSAGE_BYTES, idle.signal).finally(() => clearTimeout(timer));
}
