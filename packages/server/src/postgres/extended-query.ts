// Parse, Bind, Describe, Execute and Close.
import { FIRST_USER_OID, postgresType, typeName, typeOfOid } from '@colonnade/catalog';
import { type PreparedStatement, REVALIDATION } from '@colonnade/coordinator';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError, inTurns, unsupported } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import type { Backend } from './backend.ts';
import { sendOutcome, sendRows } from './statements/send-rows.ts';
import { fetchedBy, startStatement } from './statements/start.ts';
import { binaryFlags, readBind } from './wire/bind-message.ts';
import { type Body, violation } from './wire/body.ts';
import { parametersOf } from './wire/parameters.ts';
import * as replies from './wire/replies.ts';

export async function parse(backend: Backend, body: Body): Promise<void> {
  const [name, sql, oids] = [body.string(), body.string(), body.list(() => body.int32())];
  body.end();
  if (name === '') backend.prepared.remove(name);
  await backend.step(async (caller) => {
    const { coordinator } = backend;
    const statement = await coordinator.parse(caller, { sql });
    const inner = queryWithin(statement);
    const { parameters, fields } = await coordinator.prepare(caller, sql, oids.map(declaredType), inner ?? statement);
    backend.prepared.add(name, { sql, statement, parameters, fields: inner ? undefined : fields });
  });
  backend.channel.send(replies.PARSE_COMPLETE);
}

function queryWithin(statement: Statement): Statement | undefined {
  return statement.kind === 'connection' && 'query' in statement.command ? statement.command.query : undefined;
}

/** Empty for a type that is left to be inferred. */
function declaredType(oid: number): string {
  const type = typeOfOid(oid);
  if (oid === 0 || type?.kind === 'unknown') return '';
  if (oid >= FIRST_USER_OID) return String(oid);
  if (!type) throw unsupported(`a parameter of the type with OID ${oid >>> 0}`);
  return typeName(type);
}

function fieldsOf(backend: Backend, { statement, fields }: PreparedStatement): readonly Field[] | undefined {
  return fields ?? fetchedBy(backend, statement)?.fields;
}

export async function bind(backend: Backend, body: Body): Promise<void> {
  const { portal: name, statement: statementName, formats, values, resultFormats } = readBind(body);
  const prepared = backend.prepared.get(statementName);
  const { sql, statement, parameters: types } = prepared;
  if (values.length !== types.length) {
    throw violation(
      `bind message supplies ${values.length} parameters, but prepared statement "${statementName}" requires ${types.length}`,
    );
  }
  const parameters = await inTurns(parametersOf(values, binaryFlags(formats, types.length), types));
  const fields = fieldsOf(backend, prepared);
  const binary = fields ? binaryFlags(resultFormats, fields.length) : [];
  await backend.portals.add(name, { sql, statement, parameters, fields, binary }, backend.session.block);
  backend.channel.send(replies.BIND_COMPLETE);
}

function readTarget(body: Body): { isPortal: boolean; name: string } {
  const [kind, name] = [body.character(), body.string()];
  body.end();
  if (kind !== 'P' && kind !== 'S') throw violation('a message names neither a statement nor a portal');
  return { isPortal: kind === 'P', name };
}

export async function describe(backend: Backend, body: Body): Promise<void> {
  const { isPortal, name } = readTarget(body);
  const describeRows = (fields: readonly Field[] | undefined, binary: readonly boolean[]): void =>
    backend.channel.send(fields ? replies.rowDescription(fields, binary) : replies.NO_DATA);
  if (isPortal) {
    const { fields, binary } = backend.portals.get(name, 'portal');
    return describeRows(fields, binary);
  }
  const prepared = backend.prepared.get(name);
  backend.channel.send(replies.parameterDescription(prepared.parameters.map((type) => postgresType(type).oid)));
  describeRows(fieldsOf(backend, prepared), []);
}

export async function close(backend: Backend, body: Body): Promise<void> {
  const { isPortal, name } = readTarget(body);
  if (isPortal) await backend.portals.close(name);
  else backend.prepared.remove(name);
  backend.channel.send(replies.CLOSE_COMPLETE);
}

export async function execute(backend: Backend, body: Body): Promise<void> {
  const [name, maxRows] = [body.string(), body.int32()];
  body.end();
  const portal = backend.portals.get(name, 'portal');
  if (portal.rows) backend.session.checkUsable();
  if (portal.rows && !portal.rows.fields) throw new ColonnadeError('55000', `portal "${name}" cannot be run`);
  // A client gets no reply before it sends Sync or Flush, so it costs nothing to wait and see which comes.
  const alone = !backend.session.block && (await backend.channel.peekType()) === 'S';
  const limit = maxRows > 0 ? maxRows : Number.POSITIVE_INFINITY;
  await backend.step(async (caller) => {
    portal.rows ??= await startStatement(backend, caller, portal, alone).catch((error: unknown) => {
      // PostgreSQL finds this at Bind, and some drivers try again only then.
      if (error instanceof ColonnadeError && error.routine === REVALIDATION)
        backend.channel.withdraw(replies.BIND_COMPLETE, 'T');
      throw error;
    });
    const count = await sendRows(backend, portal.rows, { binary: portal.binary }, limit, caller.signal);
    if (count === limit) backend.channel.send(replies.PORTAL_SUSPENDED);
    else sendOutcome(backend, portal.rows.outcome(count));
  }, portal.statement);
}
