import { oidOf } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { liveTable, type SystemTable } from '../statements/system-table.ts';

export const PG_LOCKS: SystemTable = liveTable('pg_locks', async ({ processes, signal }) =>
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
      fastpath: false,
      waitstart: granted ? null : since * 1000,
    };
  }),
);
