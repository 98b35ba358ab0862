// Flight's calls, when what they bring is a command of Flight SQL.
import { encodeBatches } from '@colonnade/client';
import { flight, flightSql, type handles, unsupported } from '@colonnade/protocol';
import { type ArrowStream, framed, readStream, requireStream, toFlightData } from './arrow-stream.ts';
import { type Case, dispatch, on, statementHandle } from './commands.ts';
import type { SqlContext } from './context.ts';
import { ingest } from './ingest.ts';
import { headerOf, type Listing } from './listings/listing.ts';
import { LISTINGS } from './listings/listings.ts';
import { type Flight, fetchRows, handleOf, schemaOf, start } from './statements.ts';
import { bind, update } from './updates.ts';

const UNKNOWN = -1;

export async function getFlightInfo(
  context: SqlContext,
  descriptor: flight.FlightDescriptor,
): Promise<flight.FlightInfo> {
  const { schema, ticket } = await dispatch<Promise<Flight> | Flight>('GetFlightInfo', commandOf(descriptor), [
    ...onStatement(context, (handle) => start(context, handle)),
    ...onListing((listing) => ({ schema: headerOf(listing.schema), ticket: descriptor.cmd })),
  ]);
  return {
    schema: framed(schema),
    flightDescriptor: descriptor,
    endpoint: ticket ? [{ ticket: { ticket } }] : [],
    totalRecords: UNKNOWN,
    totalBytes: UNKNOWN,
    ordered: true,
  };
}

export async function getSchema(
  context: SqlContext,
  descriptor: flight.FlightDescriptor,
): Promise<flight.SchemaResult> {
  const header = await dispatch<Promise<Uint8Array> | Uint8Array>('GetSchema', commandOf(descriptor), [
    ...onStatement(context, (handle) => schemaOf(context, handle)),
    ...onListing((listing) => headerOf(listing.schema)),
  ]);
  return { schema: framed(header) };
}

export function doGet(context: SqlContext, { ticket }: flight.Ticket): AsyncGenerator<flight.FlightData> {
  async function* batchesOf(listing: Listing): Parameters<typeof encodeBatches>[0] {
    yield listing.batch(await context.coordinator.listObjects(context.caller), context);
  }
  return toFlightData(
    dispatch('DoGet', ticket, [
      on('TicketStatementQuery', (request) => fetchRows(context, request)),
      ...onListing((listing) => encodeBatches(batchesOf(listing))),
    ]),
  );
}

export async function doPut(
  context: SqlContext,
  first: flight.FlightData,
  rest: AsyncIterable<flight.FlightData>,
): Promise<flight.PutResult> {
  const stream = (): Promise<ArrowStream | undefined> => readStream(first, rest, context.caller.signal);
  const counted = (recordCount: number): Uint8Array => flightSql.DoPutUpdateResult.encode({ recordCount }).finish();
  const appMetadata = await dispatch('DoPut', commandOf(first.flightDescriptor), [
    // Some clients wait for this reply before they end their stream.
    on('CommandStatementUpdate', async (command) => counted(await update(context, handleOf(command)))),
    on('CommandPreparedStatementUpdate', async (command) =>
      counted(await update(context, preparedOf(context, command), await stream())),
    ),
    on('CommandPreparedStatementQuery', async (command) => {
      const preparedStatementHandle = await bind(context, preparedOf(context, command), await stream());
      return flightSql.DoPutPreparedStatementResult.encode({ preparedStatementHandle }).finish();
    }),
    on('CommandStatementIngest', async (command) =>
      counted(await ingest(context, command, requireStream(await stream()))),
    ),
  ]);
  return { appMetadata };
}

function commandOf(descriptor: flight.FlightDescriptor | undefined): Uint8Array {
  if (descriptor?.type === flight.FlightDescriptor_DescriptorType.CMD) return descriptor.cmd;
  throw unsupported('a descriptor that is not a command');
}

function preparedOf(
  { client, transactions, successors }: SqlContext,
  { preparedStatementHandle }: flightSql.CommandPreparedStatementQuery,
): handles.StatementHandle {
  const handle = statementHandle.unpack(preparedStatementHandle);
  const { transactionId: id } = handle;
  return transactions.isOver(id) ? { ...handle, transactionId: successors.of(client, id) } : handle;
}

function onStatement<Result>(context: SqlContext, use: (handle: handles.StatementHandle) => Result): Case<Result>[] {
  return [
    on('CommandStatementQuery', (command) => use(handleOf(command))),
    on('CommandPreparedStatementQuery', (command) =>
      use(context.bound.complete(context.caller, preparedOf(context, command))),
    ),
  ];
}

function onListing<Result>(use: (listing: Listing) => Result): Case<Result>[] {
  return LISTINGS.map(([name, read]) => [name, (bytes) => use(read(bytes))]);
}
