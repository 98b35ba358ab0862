// The system tables about copies, jobs and health. Only an admin or a member of pg_monitor sees their rows.

import { BIGINT, INTEGER, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import { describeHealth, type Health } from '../admin/describe-cluster.ts';
import { describeJob } from '../admin/describe-jobs.ts';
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
