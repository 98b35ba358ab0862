import { present } from '@colonnade/protocol';
import type { Catalog, Database, Role, Schema } from './cluster.ts';
import type { DefinedType } from './defined-types.ts';
import { READ_ALL_DATA, READ_ALL_STATS, roleWithId, WRITE_ALL_DATA } from './predefined-roles.ts';
import type { Sequence } from './sequences/sequence.ts';
import { type Grant, type Privilege, PUBLIC_ROLE, type Table } from './tables.ts';

/** Those of a database and of a type, until the first GRANT or REVOKE on it. */
export const DATABASE_GRANTS: readonly Grant[] = [
  { grantee: PUBLIC_ROLE, privilege: 'connect' },
  { grantee: PUBLIC_ROLE, privilege: 'temporary' },
];
export const TYPE_GRANTS: readonly Grant[] = [{ grantee: PUBLIC_ROLE, privilege: 'usage' }];

const WRITES: readonly Privilege[] = ['insert', 'update', 'delete'];

/** What one role may do: by itself, and through the roles that it inherits from. The catalog may be later than the objects asked about. */
export class Rights {
  readonly admin: boolean;
  readonly #catalog: Catalog;
  readonly #role: Role;
  readonly #roles: ReadonlySet<number>;
  readonly #bypassesPolicies: boolean;

  constructor(catalog: Catalog, role: Role) {
    this.#catalog = catalog;
    this.#role = role;
    this.#roles = inheritedRoles(catalog, role);
    this.admin = role.admin;
    this.#bypassesPolicies = role.admin || role.bypassesPolicies === true;
  }

  /** May see what everyone is running, and the state of the cluster. */
  get monitors(): boolean {
    return this.actsAs(READ_ALL_STATS.id);
  }

  hasAdminOption(role: number): boolean {
    const holds = (id: number): boolean | undefined => this.#catalog.roles.get(id)?.adminOf?.includes(role);
    return this.admin || [...rolesOf(this.#catalog, this.#role)].some(holds);
  }

  /** Whether one of an object's grants lets it pass the privilege on. */
  hasGrantOption(grants: readonly Partial<Grant>[], privilege: Privilege, column?: number): boolean {
    return grants.some(
      (grant) =>
        grant.grantable &&
        (grant.privilege ?? privilege) === privilege &&
        (grant.column ?? column) === column &&
        this.#roles.has(present(grant.grantee)),
    );
  }

  /** Has the role's privileges. */
  actsAs(role: number): boolean {
    return this.admin || this.#roles.has(role);
  }

  /** May become the role, and give it objects. */
  isMemberOf(role: number): boolean {
    return this.actsAs(role) || rolesOf(this.#catalog, this.#role).has(role);
  }

  /** May change it, drop it and grant on it. A schema's owner controls all that is in it. */
  controls(seen: Table): boolean {
    const table = this.#catalog.tables.get(seen.id) ?? seen;
    return this.actsAs(table.owner) || this.actsAs(this.#schemaOf(table).owner);
  }

  onSchema(seen: Schema, privilege: 'usage' | 'create'): boolean {
    const schema = this.#catalog.schemas.get(seen.id) ?? seen;
    if (privilege === 'usage' && this.#onAllData(undefined)) return true;
    return this.actsAs(schema.owner) || this.#granted(schema.grants, privilege);
  }

  /** On all its columns. With no privilege named, any will do, even on one column. */
  onTable(seen: Table, privilege?: Privilege): boolean {
    return privilege ? this.#onColumns(seen, privilege, () => false) : this.onSomeColumn(seen);
  }

  onColumn(seen: Table, privilege: Privilege | undefined, column: number): boolean {
    return this.#onColumns(seen, privilege, (id) => id === column);
  }

  onSomeColumn(seen: Table, privilege?: Privilege): boolean {
    return this.#onColumns(seen, privilege, (id) => seen.columns.some((column) => column.id === id));
  }

  /** Whether the table's policies decide which of its rows this role reads and writes. */
  isUnderPolicies(seen: Table): boolean {
    const table = this.#catalog.tables.get(seen.id) ?? seen;
    if (!table.rowSecurity || this.#bypassesPolicies) return false;
    return table.forceRowSecurity === true || !this.actsAs(table.owner);
  }

  /** Every column of every row. Whatever shows values other than by a query must ask this. */
  readsAll(table: Table): boolean {
    return this.onTable(table, 'select') && !this.isUnderPolicies(table);
  }

  controlsSequence(seen: Sequence): boolean {
    const sequence = this.#catalog.sequences.get(seen.id) ?? seen;
    return this.actsAs(sequence.owner) || this.actsAs(this.#schemaOf(sequence).owner);
  }

  /** With no privilege named, any will do. */
  onSequence(seen: Sequence, privilege?: Privilege): boolean {
    const sequence = this.#catalog.sequences.get(seen.id) ?? seen;
    if (this.controlsSequence(sequence) || this.#onAllData(privilege)) return true;
    return this.#granted(sequence.grants, privilege) && this.onSchema(this.#schemaOf(sequence), 'usage');
  }

  onDatabase(seen: Database, privilege: Privilege): boolean {
    const { owner, grants = DATABASE_GRANTS } = this.#catalog.databases.get(seen.id) ?? seen;
    return this.admin || (owner !== undefined && this.actsAs(owner)) || this.#granted(grants, privilege);
  }

  onType(seen: DefinedType): boolean {
    const { owner, grants = TYPE_GRANTS } = this.#catalog.types.get(seen.id) ?? seen;
    return this.actsAs(owner) || this.#granted(grants, 'usage');
  }

  #onColumns(seen: Table, privilege: Privilege | undefined, counts: (column: number) => boolean): boolean {
    const table = this.#catalog.tables.get(seen.id) ?? seen;
    if (this.controls(table) || this.#onAllData(privilege)) return true;
    const grants = table.grants.filter(({ column }) => column === undefined || counts(column));
    return this.#granted(grants, privilege) && this.onSchema(this.#schemaOf(table), 'usage');
  }

  #onAllData(privilege: Privilege | undefined): boolean {
    if (this.#roles.has(READ_ALL_DATA.id) && (privilege ?? 'select') === 'select') return true;
    return this.#roles.has(WRITE_ALL_DATA.id) && (privilege === undefined || WRITES.includes(privilege));
  }

  #granted(grants: readonly Grant[], privilege: Privilege | undefined): boolean {
    return grants.some(
      (grant) =>
        (privilege === undefined || grant.privilege === privilege) &&
        (grant.grantee === PUBLIC_ROLE || this.#roles.has(grant.grantee)),
    );
  }

  #schemaOf({ schema }: Table | Sequence): Schema {
    return present(this.#catalog.schemas.get(schema));
  }
}

/** The role, and those that it is a member of, however indirectly. */
export function rolesOf(catalog: Catalog, role: Role): Set<number> {
  return rolesAbove(catalog, role, ({ memberOf }) => memberOf);
}

/** Those of `rolesOf` whose privileges it has. */
export function inheritedRoles(catalog: Catalog, role: Role): Set<number> {
  return rolesAbove(catalog, role, ({ memberOf, noInherit }) => (noInherit ? [] : memberOf));
}

function rolesAbove(catalog: Catalog, role: Role, parentsOf: (role: Role) => readonly number[]): Set<number> {
  const found = new Set([role.id]);
  for (const id of found) {
    const member = roleWithId(catalog, id);
    // A role that has been dropped gives nothing, whoever still lists it.
    for (const parent of member ? parentsOf(member) : []) if (roleWithId(catalog, parent)) found.add(parent);
  }
  return found;
}

/** Only an admin may change or grant such a role. A member of an admin can become one with SET ROLE. */
export function isPrivileged(catalog: Catalog, role: Role): boolean {
  return role.replication === true || [...rolesOf(catalog, role)].some((id) => catalog.roles.get(id)?.admin);
}
