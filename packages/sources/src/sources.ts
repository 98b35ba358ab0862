import { type Catalog, type ForeignTable, mappingFor, type Options, type Role, type Server } from '@colonnade/catalog';
import type { Kernel } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import { COLONNADE_DIALECT } from '@colonnade/sql';
import { ColonnadeClients } from './colonnade/clients.ts';
import { Conversation } from './colonnade/conversation.ts';
import { type RemoteLocation, sourceName } from './colonnade/remote-columns.ts';
import { RemoteSource, refusal } from './colonnade/remote-source.ts';
import type { Export, ExportWriter } from './exports.ts';
import type { Login } from './login.ts';
import { secretsIn } from './options.ts';
import type {
  Access,
  Connector,
  Contact,
  Endpoint,
  ExternalTable,
  LocatedTable,
  NodeFiles,
  Route,
  ServerSource,
} from './source.ts';
import type { Share, ShareRows } from './splits.ts';
import { mappingNamesOf, WRAPPERS, wrapperNamed } from './wrappers.ts';

/** Who reads, and in which statement. */
export interface Reading extends Route {
  readonly catalog: Catalog;
  /** Whose user mappings are used, but under a view. */
  readonly actor: Role;
}

/** The way to every other system. It keeps connections from one statement to the next. */
export class Sources {
  readonly #kernel: Kernel;
  readonly #unseal: (sealed: string) => string;
  readonly #clients = new ColonnadeClients();
  readonly #connectors: ReadonlyMap<string, Connector>;

  constructor(kernel: Kernel, unseal: (sealed: string) => string, files: NodeFiles) {
    this.#kernel = kernel;
    this.#unseal = unseal;
    this.#connectors = new Map(
      [...WRAPPERS].map(([name, { connector }]) => [name, connector(kernel, this.#clients, files)]),
    );
  }

  endpointOf(table: ExternalTable, reading: Reading): Endpoint {
    if (table.kind === 'remote') return this.remote(table, reading);
    const { catalog, actor } = reading;
    const role = catalog.roles.get(table.reader ?? actor.id) ?? actor;
    return this.server(present(catalog.servers.get(table.server)), role, reading);
  }

  /** Bounds what is kept in memory between statements, and gives its bytes. */
  limitMemory(bytes: number): number {
    return [...this.#connectors.values()].reduce((used, one) => used + (one.limitMemory?.(bytes - used) ?? 0), 0);
  }

  async close(): Promise<void> {
    const closing = [...this.#connectors.values()].map((connector) => connector.close());
    this.#clients.close();
    await Promise.all(closing);
  }

  remote(table: RemoteLocation, route: Route): Endpoint<RemoteSource> {
    const { address, database, user, sealedPassword } = table;
    const open = async (signal: AbortSignal): Promise<RemoteSource> => {
      let conversation: Conversation | undefined;
      try {
        const lease = this.#clients.lease({ hosts: [address], database, user, password: this.#unseal(sealedPassword) });
        conversation = new Conversation(lease, route, this.#kernel);
        await conversation.begin(signal);
        return new RemoteSource(conversation);
      } catch (error) {
        conversation?.close();
        throw refusal(error);
      }
    };
    const name = sourceName(table);
    return { name, label: `remote database ${name}`, dialect: COLONNADE_DIALECT, open };
  }

  /** A server is one site for each login with which it is read. */
  server(server: Server, role: Role, { catalog, actor, environment, via }: Reading): Endpoint<ServerSource> {
    const mapping = mappingFor(server, role.id);
    const isActors = role.id === actor.id || (mapping?.user !== undefined && mapping === mappingFor(server, actor.id));
    const label = `server "${server.name}"`;
    const access = (): Access => accessTo(server, role, label);
    const open = async (signal: AbortSignal): Promise<ServerSource> => {
      const contact = this.#contact(access());
      const locate = (table: ForeignTable): LocatedTable => located(catalog, table, server, contact.login);
      return present(this.#connectors.get(server.wrapper)).open({ ...contact, environment, via, locate }, signal);
    };
    return {
      name: `server ${server.name}${isActors ? '' : ` for ${role.name}`}`,
      label,
      hasSplits: wrapperNamed(server.wrapper).hasSplits,
      access,
      open,
    };
  }

  /** The secret options of a user mapping. */
  secretsOf(wrapper: string, { sealedPassword }: Pick<Access, 'sealedPassword'>): Options {
    return secretsIn(sealedPassword ? this.#unseal(sealedPassword) : undefined, mappingNamesOf(wrapper));
  }

  /** On a data node. */
  async readShare(access: Access, share: Share, signal: AbortSignal): Promise<ShareRows> {
    return present(await this.#connectors.get(access.wrapper)?.readShare?.(this.#contact(access), share, signal));
  }

  writeShare(access: Access, work: Export['work'], signal: AbortSignal): ExportWriter {
    return present(this.#connectors.get(access.wrapper)?.writeShare?.(this.#contact(access), work, signal));
  }

  #contact({ wrapper, options, role, user, sealedPassword }: Access): Contact {
    const secrets = this.secretsOf(wrapper, { sealedPassword });
    const password = secrets[mappingNamesOf(wrapper).password];
    const own = { ...(user && { user }), ...(password !== undefined && { password }) };
    return { options, secrets, login: wrapperNamed(wrapper).login({ ...options, ...own }, role) };
  }
}

function accessTo(server: Server, role: Role, label: string): Access {
  const { wrapper, options } = server;
  const mapping = mappingFor(server, role.id);
  if (mapping || wrapperNamed(wrapper).hasNoLogin?.(options))
    return { wrapper, label, options, role: role.name, user: mapping?.user, sealedPassword: mapping?.sealedPassword };
  throw new ColonnadeError('42704', `user mapping not found for user "${role.name}"`, {
    hint: 'An admin can add one with CREATE USER MAPPING.',
  });
}

/** A view's plan has the names that the columns once had, so those of today are looked up. */
function located(catalog: Catalog, planned: ForeignTable, server: Server, login: Login): LocatedTable {
  const { name, schema, columns } = catalog.tables.get(planned.id) ?? planned;
  const local = { schema: present(catalog.schemas.get(schema)).name, name };
  return {
    ...wrapperNamed(server.wrapper).locate(planned.options, local, login),
    columns: new Map(
      columns.map(({ id, name, type }) => [id, { name: planned.columnOptions[id]?.column_name ?? name, type }]),
    ),
  };
}

/** Names the source, and keeps its troubles from reading as those of this cluster or of the client's own login. */
export function sourceError({ label }: Pick<Endpoint, 'label'>, error: unknown): unknown {
  if (!(error instanceof ColonnadeError)) return error;
  const code = error.code.startsWith('28') ? '08004' : error.code.startsWith('57P') ? '08006' : error.code;
  const { detail, hint } = error;
  return new ColonnadeError(code, `${label}: ${error.message}`, { detail, hint });
}
