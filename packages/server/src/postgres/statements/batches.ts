// A driver sends a batch as many Binds and Executes of one statement. The first may do the work of all that have arrived.
// They share its transaction, and are then answered in their turn as if each had run.
import type { Caller } from '@colonnade/coordinator';
import { ColonnadeError, inTurns, type query, type Steps } from '@colonnade/protocol';
import { LONGEST_PLAIN_TEXT } from '@colonnade/sql';
import type { Backend } from '../backend.ts';
import { binaryFlags, readBind } from '../wire/bind-message.ts';
import { parametersOf } from '../wire/parameters.ts';
import { type BoundStatement, noRows, type Rows } from './rows.ts';

const MOST_REPEATS = 999;

interface Batch {
  /** The number of its last message. */
  readonly end: number;
  /** Without one, its statements must each be run. */
  tag?: string;
}

const batches = new WeakMap<Backend, Batch>();

/** For an INSERT in the unnamed portal, which is not alone in its transaction. */
export async function startInBatch(backend: Backend, caller: Caller, bound: BoundStatement): Promise<Rows> {
  const start = (statement: BoundStatement): Promise<Rows> => backend.start(caller, statement);
  const { messagesRead } = backend.channel;
  const current = batches.get(backend);
  if (current && messagesRead <= current.end) {
    backend.session.checkUsable();
    return current.tag === undefined ? start(bound) : noRows(current.tag);
  }
  if (bound.fields || bound.sql.length > LONGEST_PLAIN_TEXT) return start(bound);
  const { parameters, messages } = await inTurns(repeatsOf(backend, bound), caller.signal);
  if (parameters.length === 0) return start(bound);
  const batch: Batch = { end: messagesRead + messages };
  batches.set(backend, batch);
  let done = false;
  const onDone = (): void => {
    done = true;
  };
  const rows = await start({ ...bound, repeats: { parameters, onDone } });
  if (done) batch.tag = rows.outcome(0).tag;
  return rows;
}

/** It stops before any message that does something else, or that will fail in its turn. */
function* repeatsOf(
  { channel, prepared }: Backend,
  { statement }: BoundStatement,
): Steps<{ parameters: query.Parameter[][]; messages: number }> {
  const found = { parameters: [] as query.Parameter[][], messages: 0 };
  let given: query.Parameter[] | undefined;
  let count = 0;
  try {
    for (const { type, body } of channel.arrived()) {
      count++;
      if (type === 'B' && !given) {
        const { portal, statement: name, formats, values } = readBind(body);
        const { statement: next, parameters: types } = prepared.get(name);
        if (portal !== '' || next !== statement || values.length !== types.length) break;
        given = yield* parametersOf(values, binaryFlags(formats, types.length), types);
      } else if (type === 'E' && given && body.string() === '') {
        found.messages = count;
        if (found.parameters.push(given) === MOST_REPEATS) break;
        given = undefined;
      } else if (type !== 'D' || body.character() !== 'P' || body.string() !== '') break;
    }
  } catch (error) {
    if (!(error instanceof ColonnadeError)) throw error;
  }
  return found;
}
