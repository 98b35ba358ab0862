// The system tables about copies, jobs, load and health. Only an admin or a member of pg_monitor sees their rows.

import { BIGINT, DOUBLE, INTEGER, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import { describeHealth, type Health } from '../admin/describe-cluster.ts';
import { describeJob } from '../admin/describe-jobs.ts';
import { askLoads } from '../admin/node-load.ts';
import type { NameContext, Using } from '../session/contexts.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';

export async function health({
  services,
  state,
  rights,
}: NameContext & Using<'transactions' | 'worker'>): Promise<Health> {
  return rights.monitors
    ? describeHealth(state, services.worker.peers, services.transactions.log)
    : { nodes: [], copies: [], findings: [] };
}

export const OPERATION_TABLES: readonly SystemTable[] = [
  systemTable(
    'copies',
    { shard: INTEGER, node: TEXT, state: TEXT, missing_segments: INTEGER, missing_bytes: BIGINT },
    async (context) =>
      (await health(context)).copies.map(({ shard, node, state, missingSegments, missingBytes }) => ({
        shard,
        node,
        state,
        missing_segments: missingSegments,
        missing_bytes: missingBytes,
      })),
  ),
  systemTable(
    'node_load',
    { node: TEXT, cpu_seconds: DOUBLE, memory_bytes: BIGINT, queries: INTEGER, sent_bytes: BIGINT },
    async ({ services, state, rights }) =>
      (rights.monitors ? await askLoads(state, services.worker.peers) : []).map(([node, load]) => ({
        node,
        cpu_seconds: load.cpuSeconds,
        memory_bytes: load.memoryBytes,
        queries: load.queries,
        sent_bytes: load.sentBytes,
      })),
  ),
  systemTable(
    'jobs',
    {
      id: INTEGER,
      kind: TEXT,
      subject: TEXT,
      status: TEXT,
      message: TEXT,
      bytes_done: BIGINT,
      bytes_total: BIGINT,
      username: TEXT,
      labels: TEXT,
      submitted: TIMESTAMPTZ,
      ended: TIMESTAMPTZ,
    },
    ({ state, rights }) =>
      (rights.monitors ? [...state.jobs.values()] : []).map(describeJob).map((job) => ({
        ...job,
        bytes_done: job.bytesDone,
        bytes_total: job.bytesTotal,
        username: job.user,
        labels: JSON.stringify(job.labels),
        submitted: job.submittedAt * 1000,
        ended: job.endedAt && job.endedAt * 1000,
      })),
  ),
];
