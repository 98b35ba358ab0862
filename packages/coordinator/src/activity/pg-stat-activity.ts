import { oidOf, type ScalarType } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import { parseValue } from '@colonnade/sql';
import { liveTable, type SystemRow, type SystemTable } from '../statements/system-table.ts';

const INET: ScalarType = { kind: 'inet' };

const timeOf = (milliseconds: number | undefined): number | undefined => milliseconds && milliseconds * 1000;

/** What only the process's own user, admins and monitors may see. */
function detailsOf(process: node.Process): SystemRow {
  const { awaited, state } = process;
  const [, host, port] = /^\[?(?:::ffff:)?([\d.:a-f]+)\]?:(\d+)$/.exec(process.peer ?? '') ?? [];
  const [waitType, wait] = awaited ? ['Lock', awaited] : state === 'active' ? [] : ['Client', 'ClientRead'];
  return {
    client_addr: host && parseValue(host, INET, 'UTC'),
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

export const PG_STAT_ACTIVITY: SystemTable = liveTable(
  'pg_stat_activity',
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
        ...(!rights.monitors && !rights.actsAs(process.user) && hidden),
      };
    }),
);
