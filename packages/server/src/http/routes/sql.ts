import { createHash } from 'node:crypto';
import {
  ColonnadeError,
  inTurns,
  positionedAfter,
  type SqlRequest,
  type SqlResult,
  toColonnadeError,
} from '@colonnade/protocol';
import { statementsOf } from '@colonnade/sql';
import { z } from 'zod';
import { peerOf } from '../../network/connections.ts';
import type { SessionServices } from '../../services/callers.ts';
import { collectResult } from '../collect-result.ts';
import { errorReply } from '../errors.ts';
import type { RequestIds } from '../request-ids.ts';
import { type HttpCall, jsonReply, type Reply, type Route } from '../route.ts';
import { ScriptOutcomes } from '../script-outcomes.ts';

const MAX_STATEMENTS = 1000;
const MAX_ROWS = 10_000;
/** For all the rows of a reply, which is made in memory. */
const MAX_CHARACTERS = 8 * 2 ** 20;

/** Reading the JSON has rounded a larger one, perhaps to the key of another row. */
const exactNumber = z
  .number()
  .refine((value) => Math.abs(value) <= Number.MAX_SAFE_INTEGER, 'send a number of 2^53 or more as a string');

const ID = z.string().min(1).max(100);
const CANCELLATION = z.strictObject({ id: ID });

const REQUEST = z.strictObject({
  sql: z.string(),
  database: z.string().default('main'),
  parameters: z.array(z.union([z.string(), exactNumber, z.boolean(), z.null()])).optional(),
  maxRows: z.int().min(0).max(MAX_ROWS).default(1000),
  mdx: z.strictObject({ totals: z.boolean() }).optional(),
  readOnly: z.boolean().default(false),
  application: z
    .string()
    .regex(/^[ -~]{0,63}$/, 'give up to 63 printable ASCII characters')
    .optional(),
  id: ID.optional(),
}) satisfies z.ZodType<SqlRequest>;

export function sqlRoutes(services: SessionServices, ids: RequestIds): Route[] {
  const answer = async (call: HttpCall): Promise<Reply> => {
    const { id, ...script } = await call.json(REQUEST);
    if (id === undefined) return runScript(services, call, script);
    const digest = createHash('sha256').update(JSON.stringify(script)).digest('base64');
    return ids.runOnce(call, { id, digest }, (beforeWrite, signal) =>
      runScript(services, { ...call, signal }, script, beforeWrite),
    );
  };
  const cancel = async (call: HttpCall): Promise<Reply> =>
    jsonReply({ cancelled: ids.cancel(call, (await call.json(CANCELLATION)).id) });
  return [
    { method: 'POST', path: '/sql', access: 'user', answer },
    { method: 'POST', path: '/cancel', access: 'user', outlivesLeader: true, answer: cancel },
  ];
}

/** Runs a script in a session of its own, up to its first error. */
async function runScript(
  { coordinator, callers }: SessionServices,
  { login, signal, request: { socket } }: HttpCall,
  { sql, database, parameters, maxRows, mdx, readOnly, application }: z.output<typeof REQUEST>,
  beforeWrite?: () => Promise<void>,
): Promise<Reply> {
  const statements = parameters || mdx ? [{ text: sql, offset: 0 }] : await inTurns(statementsOf(sql), signal);
  if (statements.length > MAX_STATEMENTS)
    throw new ColonnadeError('54000', `a request can have at most ${MAX_STATEMENTS} statements`);
  const values = (parameters ?? []).map((value) => ({ text: value?.toString(), type: '' }));
  const opener = { login, database, session: undefined, signal, peer: peerOf(socket) };
  const session = await callers.open(opener, []);
  const caller = { ...opener, session };
  const room = { rowsEach: maxRows, characters: MAX_CHARACTERS };
  const results: SqlResult[] = [];
  const outcomes = new ScriptOutcomes(sql, statements);
  const { defaults } = session;
  session.startWith({
    ...defaults,
    readOnly: readOnly || defaults.readOnly,
    applicationName: application ?? defaults.applicationName,
  });
  const run = async (text: string): Promise<void> => {
    const request = { sql: text, parameters: values, mdx: mdx && { ...mdx, explain: false } };
    const statement = await coordinator.parse(caller, request);
    if (coordinator.writes(statement)) await beforeWrite?.();
    const result = await collectResult(coordinator, caller, { ...request, statement }, room);
    if (result.tag === '') return outcomes.omit();
    results.push(result);
    outcomes.ran(statement.kind, session.block);
  };
  try {
    for (const { text, offset } of statements)
      await run(text).catch((error) => Promise.reject(positionedAfter(sql.slice(0, offset), error)));
    if (!session.block) return jsonReply({ results, statements: outcomes.list() });
    throw new ColonnadeError('25001', 'the request ended inside a transaction, which was rolled back', {
      hint: 'A session lasts for one request: send BEGIN and COMMIT together.',
    });
  } catch (error) {
    outcomes.failed(error);
    return errorReply(toColonnadeError(error), { results, statements: outcomes.list() });
  } finally {
    callers.close(session);
  }
}
