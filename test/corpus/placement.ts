// Makes one table's rows live in any of the ways that Colonnade has.

import { quoteValue } from '../support/sql.ts';
import { clickHouseSteps } from './clickhouse-tables.ts';
import type { Row } from './results.ts';

export interface Table {
  name: string;
  /** As in CREATE TABLE. */
  columns: string;
  rows: Row[];
}

export type Placement =
  /** `options` are those of CREATE TABLE … WITH. */
  | { kind: 'stored'; options?: string }
  | { kind: 'remote' }
  /** On the server of that name, in a schema that is named as the local one. */
  | { kind: 'foreign'; server: 'pg' | 'ch' }
  /** As Parquet files on the server `lake`, with folders for a column if one is named. */
  | { kind: 'files'; folders?: string }
  /** On the server `warehouse`, where pyiceberg has written it. A partition is a column and a transform. */
  | { kind: 'iceberg'; partitions: [string, string][] }
  /** On the server `erp`, by way of ODBC. */
  | { kind: 'mariadb' }
  /** The rows are dealt out among the members. */
  | { kind: 'merge'; members: Placement[] }
  /** Two members, split at a value of the column, through which the rows are inserted. */
  | { kind: 'partitioned'; column: string; at: string; members: [Placement, Placement] }
  /** PARTITION BY RANGE, cut at some values. The default partition, which has the rest, is divided again by `NULL`. */
  | { kind: 'ranges'; column: string; at: string[]; options?: string }
  /** The rows are dealt out among a parent and its children. */
  | { kind: 'inherited'; children: Placement[] }
  | { kind: 'replica'; members: Placement[] };

/** A statement for the cluster under test, for the other cluster that holds its remote tables, or for a server. */
export interface Step {
  on: 'local' | 'remote' | 'pg' | 'ch' | 'erp';
  sql: string;
}

export const stored = (options?: string): Placement => ({ kind: 'stored', options });
export const shardedBy = (key: string): Placement => stored(`shard_key = '${key}'`);
export const MIRRORED = stored('shard = all');
export const REMOTE: Placement = { kind: 'remote' };
export const POSTGRES: Placement = { kind: 'foreign', server: 'pg' };
export const CLICKHOUSE: Placement = { kind: 'foreign', server: 'ch' };

/** `remoteClause` is what follows ON in CREATE REMOTE TABLE. A plain stored table's steps run on PostgreSQL too. */
export function stepsFor(table: Table, placement: Placement, remoteClause = ''): Step[] {
  const { name, columns, rows } = table;
  const local = (sql: string): Step => ({ on: 'local', sql });
  const member = (index: number, its: Row[], where: Placement, partition = ''): Step[] => [
    ...stepsFor({ name: `${name}_${index}`, columns, rows: its }, where, remoteClause),
    local(`ALTER TABLE ${name} ADD TABLE ${name}_${index}${partition}`),
  ];
  const values = rows.map((row) => `(${row.map(quoteValue).join(', ')})`).join(', ');
  const insert = rows.length > 0 ? [local(`INSERT INTO ${name} VALUES ${values}`)] : [];
  switch (placement.kind) {
    case 'stored':
      return [
        local(`CREATE TABLE ${name} (${columns})${placement.options ? ` WITH (${placement.options})` : ''}`),
        ...insert,
      ];
    case 'remote':
      return [
        ...stepsFor(table, stored()).map(({ sql }): Step => ({ on: 'remote', sql })),
        local(`CREATE REMOTE TABLE ${name} (${columns}) ON ${remoteClause}`),
      ];
    case 'foreign': {
      const { server } = placement;
      const statements = server === 'ch' ? clickHouseSteps(table) : stepsFor(table, stored()).map(({ sql }) => sql);
      return [
        ...statements.map((sql): Step => ({ on: server, sql })),
        local(`CREATE FOREIGN TABLE ${name} (${columns}) SERVER ${server}`),
      ];
    }
    case 'files': {
      const folders = placement.folders ? ` (PARTITION_BY (${placement.folders}))` : '';
      return [
        ...stepsFor(table, stored()),
        local(`COPY ${name} TO SERVER lake '${name}/'${folders}`),
        local(`DROP TABLE ${name}`),
        local(`CREATE FOREIGN TABLE ${name} (${columns}) SERVER lake OPTIONS (path '${name}/')`),
      ];
    }
    case 'iceberg':
      return [
        local(`CREATE FOREIGN TABLE ${name} (${columns}) SERVER warehouse OPTIONS (metadata '${name}/current.json')`),
      ];
    case 'mariadb': {
      const typed = values.replace(/'(true|false)'/g, '$1');
      const create = `CREATE TABLE \`${name}\` (${columns.replaceAll('TIMESTAMP', 'DATETIME(6)')});`;
      return [
        { on: 'erp', sql: rows.length > 0 ? `${create} INSERT INTO \`${name}\` VALUES ${typed}` : create },
        local(`CREATE FOREIGN TABLE ${name} (${columns}) SERVER erp`),
      ];
    }
    case 'merge': {
      const share = (index) => rows.filter((_, row) => row % placement.members.length === index);
      const members = placement.members.flatMap((where, index) => member(index, share(index), where));
      return [local(`CREATE MERGE TABLE ${name} (${columns})`), ...members];
    }
    case 'partitioned':
      return [
        local(`CREATE MERGE TABLE ${name} (${columns}) PARTITION BY RANGE ON (${placement.column})`),
        ...member(0, [], placement.members[0], ` AS PARTITION FROM RANGE MINVALUE TO ${placement.at} WITH NULL VALUES`),
        ...member(1, [], placement.members[1], ` AS PARTITION FROM ${placement.at} TO RANGE MAXVALUE`),
        ...insert,
      ];
    case 'ranges': {
      const { column, at, options } = placement;
      const partition = (suffix, bounds: string, of = name) =>
        local(`CREATE TABLE ${name}_${suffix} PARTITION OF ${of} ${bounds}`);
      return [
        local(`CREATE TABLE ${name} (${columns}) PARTITION BY RANGE (${column})${options ? ` WITH (${options})` : ''}`),
        ...at.map((to, index) => partition(index, `FOR VALUES FROM (${at[index - 1] ?? 'MINVALUE'}) TO (${to})`)),
        partition('rest', `DEFAULT PARTITION BY LIST (${column})`),
        partition('null', 'FOR VALUES IN (NULL)', `${name}_rest`),
        partition('high', 'DEFAULT', `${name}_rest`),
        ...insert,
      ];
    }
    case 'inherited': {
      const share = (index) => rows.filter((_, row) => row % (placement.children.length + 1) === index);
      const children = placement.children.flatMap((where, index) => [
        ...stepsFor({ name: `${name}_${index}`, columns, rows: share(index + 1) }, where),
        local(`ALTER TABLE ${name}_${index} INHERIT ${name}`),
      ]);
      return [...stepsFor({ ...table, rows: share(0) }, stored()), ...children];
    }
    case 'replica':
      return [
        local(`CREATE REPLICA TABLE ${name} (${columns})`),
        ...placement.members.flatMap((where, index) => member(index, rows, where)),
      ];
  }
}
