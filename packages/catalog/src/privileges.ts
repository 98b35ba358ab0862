import { present } from '@colonnade/protocol';
import type { Catalog, Database, Role, Schema } from './cluster.ts';
import type { DefinedType } from './defined-types.ts';
import type { Sequence } from './sequences/sequence.ts';
import { type Grant, type Privilege, PUBLIC_ROLE, type Table } from './tables.ts';

/** Those of a database and of a type, until the first GRANT or REVOKE on it. */
export const DATABASE_GRANTS: readonly Grant[] = [
  { grantee: PUBLIC_ROLE, privilege: 'connect' },
  { grantee: PUBLIC_ROLE, privilege: 'temporary' },
];
export const TYPE_GRANTS: readonly Grant[] = [{ grantee: PUBLIC_ROLE, privilege: 'usage' }];

/** What one role may do: by itself, and through every role that it is a member of. The catalog may be later than the objects asked about. */
export class Rights {
  readonly admin: boolean;
  readonly #catalog: Catalog;
  readonly #roles: ReadonlySet<number>;

  constructor(catalog: Catalog, role: Role) {
    this.#catalog = catalog;
    this.#roles = rolesOf(catalog, role);
    this.admin = role.admin;
  }

  actsAs(role: number): boolean {
    return this.admin || this.#roles.has(role);
  }

  /** May change it, drop it and grant on it. A schema's owner controls all that is in it. */
  controls(seen: Table): boolean {
    const table = this.#catalog.tables.get(seen.id) ?? seen;
    return this.actsAs(table.owner) || this.actsAs(this.#schemaOf(table).owner);
  }

  onSchema(seen: Schema, privilege: 'usage' | 'create'): boolean {
    const schema = this.#catalog.schemas.get(seen.id) ?? seen;
    return this.actsAs(schema.owner) || this.#granted(schema.grants, privilege);
  }

  /** With no privilege named, any will do. */
  onTable(seen: Table, privilege?: Privilege): boolean {
    const table = this.#catalog.tables.get(seen.id) ?? seen;
    if (this.controls(table)) return true;
    return this.#granted(table.grants, privilege) && this.onSchema(this.#schemaOf(table), 'usage');
  }

  controlsSequence(seen: Sequence): boolean {
    const sequence = this.#catalog.sequences.get(seen.id) ?? seen;
    return this.actsAs(sequence.owner) || this.actsAs(this.#schemaOf(sequence).owner);
  }

  /** With no privilege named, any will do. */
  onSequence(seen: Sequence, privilege?: Privilege): boolean {
    const sequence = this.#catalog.sequences.get(seen.id) ?? seen;
    if (this.controlsSequence(sequence)) return true;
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
  const found = new Set([role.id]);
  for (const id of found) {
    // A role that has been dropped gives nothing, whoever still lists it.
    for (const parent of catalog.roles.get(id)?.memberOf ?? []) if (catalog.roles.has(parent)) found.add(parent);
  }
  return found;
}
