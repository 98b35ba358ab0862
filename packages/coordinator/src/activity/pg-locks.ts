import { BOOLEAN, INTEGER, OID, oidOf, SMALLINT, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { always, type SystemTable, systemTable } from '../statements/system-table.ts';

export const PG_LOCKS: SystemTable = systemTable(
  'pg_locks',
  {
    locktype: TEXT,
    database: OID,
    relation: OID,
    page: always(INTEGER, null),
    tuple: always(SMALLINT, null),
    virtualxid: always(TEXT, null),
    transactionid: always(OID, null),
    classid: OID,
    objid: OID,
    objsubid: SMALLINT,
    virtualtransaction: TEXT,
    pid: INTEGER,
    mode: TEXT,
    granted: BOOLEAN,
    fastpath: always(BOOLEAN, false),
    waitstart: TIMESTAMPTZ,
  },
  async ({ processes, signal }) =>
    (await processes.locks.list(signal)).map(({ claim, granted }) => {
      const { resource, process, mode, since } = present(claim);
      const { type, database, table, key } = present(resource);
      // An `oid` is held in 32 bits with a sign.
      const [classid, objid, objsubid] = type === 'advisory' ? key.split(' ').map((part) => Number(part) | 0) : [];
      return {
        locktype: type,
        database: oidOf(database),
        relation: table === undefined ? null : oidOf(table),
        classid,
        objid,
        objsubid,
        virtualtransaction: `${process}/0`,
        pid: process,
        mode,
        granted,
        waitstart: granted ? null : since * 1000,
      };
    }),
);
