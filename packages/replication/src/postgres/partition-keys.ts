// PostgreSQL describes a root with the root's replica identity, but sends of each old row what its partition's has.
import type pg from 'pg';
import type { Relation } from './pgoutput.ts';
import { keyNames } from './row-keys.ts';

const PRIMARY_KEYS = `
  SELECT c.oid::text, json_agg(a.attname)::text AS names FROM pg_class c
  JOIN pg_index i ON i.indrelid = c.oid AND i.indisprimary
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = ANY ((i.indkey::int2[])[:i.indnkeyatts - 1])
  WHERE c.relkind = 'p' GROUP BY c.oid`;

/** What the rows of a partitioned table can be found by, when they are sent under its name. */
export class PartitionKeys {
  readonly #primaryKeys: ReadonlyMap<number, readonly string[]>;
  /** By root: of each partition whose identity is not FULL, the names of the columns that its old rows have. */
  readonly #sent = new Map<number, Map<number, readonly string[]>>();

  private constructor(primaryKeys: ReadonlyMap<number, readonly string[]>) {
    this.#primaryKeys = primaryKeys;
  }

  static async read(client: pg.Client): Promise<PartitionKeys> {
    const { rows } = await client.query(PRIMARY_KEYS);
    return new PartitionKeys(new Map(rows.map(({ oid, names }) => [Number(oid), JSON.parse(names)])));
  }

  note(root: number, partition: Relation): void {
    const sent = this.#sent.get(root) ?? new Map();
    this.#sent.set(root, sent);
    // One with no identity can only be inserted into.
    if (partition.whole || partition.key.length === 0) sent.delete(partition.id);
    else sent.set(partition.id, keyNames(partition));
  }

  /** With its own key if its partitions all send that, or else with its primary key, or else with none. */
  identify(root: Relation): Relation {
    const sent = [...(this.#sent.get(root.id)?.values() ?? [])];
    const isSent = (key: readonly string[]): boolean =>
      key.length > 0 && key.every((name) => root.columns.includes(name) && sent.every((some) => some.includes(name)));
    if (isSent(keyNames(root))) return root;
    const primary = this.#primaryKeys.get(root.id) ?? [];
    return { ...root, whole: false, key: isSent(primary) ? primary.map((name) => root.columns.indexOf(name)) : [] };
  }
}
