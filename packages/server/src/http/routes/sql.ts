import { typeName } from '@colonnade/catalog';
import { decodeBatch, decodeSchema } from '@colonnade/client';
import type { Caller, Coordinator } from '@colonnade/coordinator';
import {
  ColonnadeError,
  inTurns,
  positionedAfter,
  present,
  type query,
  type SqlRequest,
  type SqlResult,
  toColonnadeError,
} from '@colonnade/protocol';
import { statementsOf } from '@colonnade/sql';
import type { Schema } from 'apache-arrow';
import { z } from 'zod';
import type { Callers } from '../../services/callers.ts';
import { errorReply } from '../errors.ts';
import { type HttpCall, jsonReply, type Reply, type Route } from '../route.ts';

const MAX_STATEMENTS = 1000;
const MAX_ROWS = 10_000;
/** For all the rows of a reply, which is made in memory. */
const MAX_CHARACTERS = 8 * 2 ** 20;
/** About what JSON adds to a value. */
const CHARACTERS_AROUND = 4;

/** Reading the JSON has rounded a larger one, perhaps to the key of another row. */
const exactNumber = z
  .number()
  .refine((value) => Math.abs(value) <= Number.MAX_SAFE_INTEGER, 'send a number of 2^53 or more as a string');

const REQUEST = z.strictObject({
  sql: z.string(),
  database: z.string().default('main'),
  parameters: z.array(z.union([z.string(), exactNumber, z.boolean(), z.null()])).optional(),
  maxRows: z.int().min(0).max(MAX_ROWS).default(1000),
  mdx: z.strictObject({ totals: z.boolean() }).optional(),
  readOnly: z.boolean().default(false),
}) satisfies z.ZodType<SqlRequest>;

interface SqlServices {
  readonly coordinator: Coordinator;
  readonly callers: Callers;
}

/** What a reply may still hold. */
interface Room {
  readonly rowsEach: number;
  characters: number;
}

/** Runs a script in a session of its own, up to its first error. */
export function sqlRoute(services: SqlServices): Route {
  return { method: 'POST', path: '/sql', access: 'user', answer: (call) => runScript(services, call) };
}

async function runScript({ coordinator, callers }: SqlServices, { login, signal, json }: HttpCall): Promise<Reply> {
  const { sql, database, parameters, maxRows, mdx, readOnly } = await json(REQUEST);
  const statements = parameters || mdx ? [{ text: sql, offset: 0 }] : await inTurns(statementsOf(sql), signal);
  if (statements.length > MAX_STATEMENTS)
    throw new ColonnadeError('54000', `a request can have at most ${MAX_STATEMENTS} statements`);
  const values = (parameters ?? []).map((value) => ({ text: value?.toString(), type: '' }));
  const opener = { login, database, session: undefined, signal };
  const session = await callers.open(opener, []);
  const room = { rowsEach: maxRows, characters: MAX_CHARACTERS };
  const results: SqlResult[] = [];
  session.defaults = session.settings = { readOnly };
  try {
    for (const { text, offset } of statements) {
      const request = { sql: text, parameters: values, mdx: mdx && { ...mdx, explain: false } };
      const result = await collect(coordinator, { ...opener, session }, request, room).catch((error) =>
        Promise.reject(positionedAfter(sql.slice(0, offset), error)),
      );
      if (result.tag !== '') results.push(result);
    }
    if (!session.block) return jsonReply({ results });
    throw new ColonnadeError('25001', 'the request ended inside a transaction, which was rolled back', {
      hint: 'A session lasts for one request: send BEGIN and COMMIT together.',
    });
  } catch (error) {
    return errorReply(toColonnadeError(error), { results });
  } finally {
    callers.close(session);
  }
}

async function collect(
  coordinator: Coordinator,
  caller: Caller,
  request: Pick<query.Query, 'sql' | 'parameters' | 'mdx'>,
  room: Room,
): Promise<SqlResult> {
  const startedAt = performance.now();
  const statement = await coordinator.parse(caller, request);
  const rows: (string | null)[][] = [];
  let columns: SqlResult['columns'] = [];
  let schema: Schema | undefined;
  let truncated = false;
  let outcome: Pick<query.Outcome, 'tag' | 'notices'> = { tag: 'SELECT', notices: [] };
  const replies = coordinator.run(caller, {
    ...request,
    statement,
    textValues: true,
    onFields(fields) {
      columns = fields.map(({ name, type }) => ({ name, type: typeName(type) }));
    },
  });
  for await (const reply of replies) {
    if (!('header' in reply)) outcome = reply;
    else if (!schema) schema = decodeSchema(reply.header);
    else truncated ||= !takeRows(decodeBatch(schema, reply), rows, room);
    // A write has been committed by now, and its tag is still to come.
    if (truncated && statement.kind === 'select') break;
  }
  const { tag, notices } = outcome;
  return { columns, rows, truncated, tag, notices, milliseconds: Number((performance.now() - startedAt).toFixed(1)) };
}

/** Gives false if some did not fit. */
function takeRows(batch: ReturnType<typeof decodeBatch>, rows: (string | null)[][], room: Room): boolean {
  const vectors = batch.schema.fields.map((_, position) => present(batch.getChildAt(position)));
  for (let at = 0; at < batch.numRows; at++) {
    if (rows.length === room.rowsEach) return false;
    const row: (string | null)[] = vectors.map((vector) => vector.get(at));
    room.characters -= row.reduce((sum, value) => sum + (value?.length ?? 0) + CHARACTERS_AROUND, 0);
    if (room.characters < 0) return false;
    rows.push(row);
  }
  return true;
}
