import { writeFileSync } from 'node:fs';
import type { Session } from '@colonnade/client';
import { clickHouseInstalled, startClickHouse } from '../support/clickhouse.ts';
import { startMariaDb } from '../support/mariadb.ts';
import { linguisticDatabase, postgresInstalled, startPostgres } from '../support/postgres.ts';
import { serverSql, startS3 } from '../support/s3.ts';
import { script } from '../support/sql.ts';

export const serversInstalled = postgresInstalled && clickHouseInstalled;
export type Servers = Awaited<ReturnType<typeof startServers>>;

/** The PostgreSQL and the ClickHouse that hold a layout's foreign tables. */
export async function startServers() {
  const [postgres, clickHouse] = await Promise.all([startPostgres(), startClickHouse()]);
  const client = await linguisticDatabase(postgres, 'corpus');
  return {
    /** Makes the schema on each, and points the servers `pg` and `ch` there. */
    async enter(local: Session, schema: string) {
      await client.query(`CREATE SCHEMA ${schema}; SET search_path = ${schema}`);
      await clickHouse.query(`CREATE DATABASE ${schema}`);
      await script(
        local,
        `DROP SERVER IF EXISTS pg, ch CASCADE;
        CREATE SERVER pg FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${postgres.port}', dbname 'corpus');
        CREATE SERVER ch FOREIGN DATA WRAPPER clickhouse_fdw OPTIONS (host '127.0.0.1', port '${clickHouse.port}', dbname '${schema}');
        CREATE USER MAPPING FOR PUBLIC SERVER pg OPTIONS (user 'postgres');
        CREATE USER MAPPING FOR PUBLIC SERVER ch`,
      );
      return {
        pg: { execute: (sql: string) => client.query(sql) },
        ch: { execute: (sql: string) => clickHouse.query(sql, schema) },
      };
    },
    inPostgres: (sql: string) => client.query(sql),
    async stop() {
      await client.end();
      await Promise.all([postgres.stop(), clickHouse.stop()]);
    },
  };
}

/** The S3 server that holds a layout's files. */
export async function startBucket() {
  const s3 = await startS3();
  return {
    async enter(local: Session, schema: string) {
      await script(local, serverSql('lake', s3.endpoint, schema));
      return {};
    },
    stop: s3.stop,
  };
}

/** The MariaDB that holds a layout's tables. `definitions` is the nodes' odbc.ini. */
export async function startErp(definitions: string) {
  const maria = await startMariaDb();
  writeFileSync(definitions, maria.dataSource('erp'));
  return {
    async enter(local: Session, schema: string) {
      await maria.execute(`CREATE DATABASE ${schema}`);
      await script(
        local,
        `CREATE SERVER erp FOREIGN DATA WRAPPER odbc_fdw OPTIONS (dsn 'erp');
        CREATE USER MAPPING FOR PUBLIC SERVER erp OPTIONS (user 'reader')`,
      );
      return { erp: { execute: (sql: string) => maria.execute(`USE ${schema}; ${sql}`) } };
    },
    stop: maria.stop,
  };
}
