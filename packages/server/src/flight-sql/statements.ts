import { randomUUID } from 'node:crypto';
import type { ArrowMessage } from '@colonnade/client';
import type { Caller, Coordinator } from '@colonnade/coordinator';
import { resultSchemaHeader } from '@colonnade/kernel';
import { commandName, type flightSql, type handles, type query, unsupported } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import { framed } from './arrow-stream.ts';
import { heldResultHandle, sqlCommand, statementHandle } from './commands.ts';
import type { SqlContext } from './context.ts';
import { HELD_LIMITS } from './held-results.ts';

/** The columns of a result, and the ticket for its rows if it has any. */
export interface Flight {
  readonly schema: Uint8Array;
  readonly ticket?: Uint8Array;
}

const ticketCommand = sqlCommand('TicketStatementQuery');

export function handleOf({ query, transactionId }: flightSql.CommandStatementQuery): handles.StatementHandle {
  return { id: '', sql: query, parameters: [], transactionId };
}

/** A COMMIT in SQL would leave later statements with the transaction's id to run outside it. */
export async function parse(coordinator: Coordinator, caller: Caller, sql: string): Promise<Statement> {
  const statement = await coordinator.parse(caller, { sql });
  if (!coordinator.delimits(statement)) return statement;
  throw unsupported(`${statement.kind.toUpperCase()} as a statement of Flight SQL`, {
    hint: "Use the client's own calls for transactions.",
  });
}

export async function prepare(
  { caller, coordinator, transactions }: SqlContext,
  handle: handles.StatementHandle,
): Promise<flightSql.ActionCreatePreparedStatementResult> {
  const { parameters, fields = [] } = await transactions.within(caller, handle.transactionId, async (inside) =>
    coordinator.prepare(inside, handle.sql, [], await parse(coordinator, inside, handle.sql)),
  );
  return {
    preparedStatementHandle: statementHandle.pack({ ...handle, id: randomUUID() }),
    datasetSchema: framed(resultSchemaHeader(fields)),
    parameterSchema: framed(resultSchemaHeader(parameters.map((type, at) => ({ name: `$${at + 1}`, type })))),
  };
}

export function schemaOf(
  { caller, coordinator, transactions }: SqlContext,
  { sql, parameters, transactionId }: handles.StatementHandle,
): Promise<Uint8Array> {
  return transactions.within(caller, transactionId, async (inside) => {
    const types = parameters.map(({ type }) => type);
    return resultSchemaHeader(
      (await coordinator.prepare(inside, sql, types, await parse(coordinator, inside, sql))).fields ?? [],
    );
  });
}

/**
 * A query waits for DoGet. Any other statement is carried out now, since a client may never fetch what it has executed,
 * or may fetch it twice.
 */
export function start(
  { caller, coordinator, transactions, held, bound }: SqlContext,
  handle: handles.StatementHandle,
): Promise<Flight> {
  bound.forget(caller, handle);
  const ticketFor = (bytes: Uint8Array): Uint8Array => ticketCommand.pack({ statementHandle: bytes });
  return transactions.within(caller, handle.transactionId, async (inside) => {
    const request = requestOf(handle);
    const statement = await parse(coordinator, inside, handle.sql);
    if (statement.kind === 'select') {
      const schema = await coordinator.resultSchema(inside, request, statement);
      return { schema, ticket: ticketFor(statementHandle.pack(handle)) };
    }
    const rows = await held.hold(inside, coordinator.run(inside, { ...request, statement, limits: HELD_LIMITS }));
    if (!rows) return { schema: resultSchemaHeader([]) };
    return { schema: rows.schema, ticket: ticketFor(heldResultHandle.pack(rows)) };
  });
}

export function fetchRows(
  { caller, coordinator, transactions, held }: SqlContext,
  { statementHandle: bytes }: flightSql.TicketStatementQuery,
): AsyncIterable<ArrowMessage | query.Outcome> | Iterable<ArrowMessage> {
  if (commandName(bytes) === heldResultHandle.name) return held.take(caller, heldResultHandle.unpack(bytes).id);
  const handle = statementHandle.unpack(bytes);
  return transactions.stream(caller, handle.transactionId, async function* (inside) {
    const statement = await parse(coordinator, inside, handle.sql);
    if (statement.kind !== 'select') throw unsupported('a ticket for a statement that is not a query');
    yield* coordinator.run(inside, { ...requestOf(handle), statement });
  });
}

function requestOf({ sql, parameters }: handles.StatementHandle): query.Query {
  return { sql, parameters, textValues: false };
}
