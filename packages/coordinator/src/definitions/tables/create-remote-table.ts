import type { RemoteTable } from '@colonnade/catalog';
import { parseUrl } from '@colonnade/client';
import { ColonnadeError, formatAddress, present } from '@colonnade/protocol';
import { matchColumns, sourceName } from '@colonnade/sources';
import type { TableDefinition } from '@colonnade/sql';
import type { ReadContext, Using } from '../../session/contexts.ts';
import type { NewTable } from './new-table.ts';

/** Logs in to the other side and compares the columns, so that a mistake shows now and not in a later query. */
export async function defineRemoteTable(
  context: ReadContext & Using<'seal'>,
  base: NewTable,
  definition: TableDefinition & { kind: 'remote' },
): Promise<RemoteTable> {
  const url = parseUrl(definition.url);
  const [host, ...otherHosts] = url.hosts;
  if (!host || otherHosts.length > 0 || !url.database || url.tls) {
    throw new ColonnadeError('22023', 'the address of a remote table is colonnade://host:port/database[/schema/table]');
  }
  const user = definition.user ?? url.user ?? context.user.name;
  const password =
    definition.password ?? url.password ?? (user === context.user.name ? context.request.ownPassword : undefined);
  if (password === undefined) {
    throw new ColonnadeError('28P02', `remote table "${base.name}" needs a login for its server`, {
      hint: "Add WITH USER 'name' PASSWORD 'password'.",
    });
  }
  const remote = {
    address: formatAddress(host),
    database: url.database,
    user,
    sealedPassword: context.services.seal(password),
    remoteSchema: url.schema ?? present(context.state.schemas.get(base.schema)).name,
    remoteName: url.table ?? base.name,
  };
  const found = await context.remotes.describe(remote);
  const where = `table ${remote.remoteSchema}.${remote.remoteName} at ${sourceName(remote)}`;
  return { ...base, ...remote, kind: 'remote', remoteTypes: matchColumns(base.columns, found, where) };
}
