import { BIGINT, INTEGER, NAME, OID, oidOf, type SqlType, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import { always, type SystemTable, systemTable } from '../statements/system-table.ts';

const INET: SqlType = { kind: 'inet' };

const timeOf = (milliseconds: number | undefined): number | undefined => milliseconds && milliseconds * 1000;

/** What only the process's own user, and admins, may see. */
function detailsOf(process: node.Process) {
  const { awaited, state } = process;
  const [, host, port] = /^\[?(?:::ffff:)?([\d.:a-f]+)\]?:(\d+)$/.exec(process.peer ?? '') ?? [];
  const [waitType, wait] = awaited ? ['Lock', awaited] : state === 'active' ? [] : ['Client', 'ClientRead'];
  return {
    client_addr: host,
    client_port: port === undefined ? undefined : Number(port),
    backend_start: timeOf(process.started),
    xact_start: timeOf(process.transactionStarted),
    query_start: timeOf(process.queryStarted),
    state_change: timeOf(process.changed),
    wait_event_type: waitType,
    wait_event: wait,
    state,
    query: process.sql,
    backend_type: 'client backend',
  };
}

export const PG_STAT_ACTIVITY: SystemTable = systemTable(
  'pg_stat_activity',
  {
    datid: OID,
    datname: NAME,
    pid: INTEGER,
    leader_pid: always(INTEGER, null),
    usesysid: OID,
    usename: NAME,
    application_name: TEXT,
    client_addr: INET,
    client_hostname: always(TEXT, null),
    client_port: INTEGER,
    backend_start: TIMESTAMPTZ,
    xact_start: TIMESTAMPTZ,
    query_start: TIMESTAMPTZ,
    state_change: TIMESTAMPTZ,
    wait_event_type: TEXT,
    wait_event: TEXT,
    state: TEXT,
    backend_xid: always(OID, null),
    backend_xmin: always(OID, null),
    query_id: always(BIGINT, null),
    query: TEXT,
    backend_type: TEXT,
  },
  async ({ processes, state, rights, signal }) =>
    (await processes.list(state, signal)).map((process) => {
      const details = detailsOf(process);
      const hidden = {
        ...Object.fromEntries(Object.keys(details).map((key) => [key, null])),
        query: '<insufficient privilege>',
      };
      return {
        datid: oidOf(process.database),
        datname: state.databases.get(process.database)?.name,
        pid: process.id,
        usesysid: oidOf(process.user),
        usename: state.roles.get(process.user)?.name,
        application_name: process.application,
        ...details,
        ...(!rights.admin && !rights.actsAs(process.user) && hidden),
      };
    }),
);
