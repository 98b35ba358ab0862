// Klustron's job API, in which every scalar is a string.
import type { ClusterState, Job } from '@colonnade/catalog';
import { requireJob, submitJob } from '@colonnade/jobs';
import { parseAddress, toColonnadeError } from '@colonnade/protocol';
import { z } from 'zod';
import type { ServiceContext } from '../../services/service-context.ts';
import { errorReply } from '../errors.ts';
import { type HttpCall, jsonReply, type Reply, type Route } from '../route.ts';

const scalar = z.union([z.string().trim().max(200), z.number().transform(String)]);
const whole = scalar.pipe(z.string().regex(/^\d{1,9}$/, 'a whole number is wanted')).transform(Number);

const REQUEST = z.discriminatedUnion('job_type', [
  z.object({
    job_type: z.literal('add_shards'),
    user_name: scalar.optional(),
    timestamp: scalar.optional(),
    paras: z.object({
      cluster_id: scalar.optional(),
      shards: whole,
      nodes: whole.optional(),
      storage_iplists: z.array(scalar).default([]),
    }),
  }),
  z.object({ job_type: z.literal('get_status'), job_id: whole }),
]);

const STATUSES: Readonly<Record<Job['status'], string>> = {
  running: 'ongoing',
  done: 'done',
  failed: 'failed',
  cancelled: 'failed',
};

const ANSWER = { version: '1.0', error_code: '0', error_info: '' };

export function jobRoutes(context: ServiceContext): Route[] {
  const answer = (call: HttpCall): Promise<Reply> => serve(context, call).then(jsonReply, refusal);
  return ['/jobs', '/HttpService/Emit'].map((path) => ({ method: 'POST', path, access: 'admin', answer }));
}

async function serve(context: ServiceContext, call: HttpCall): Promise<object> {
  const request = await call.json(REQUEST);
  if (request.job_type === 'get_status') return statusOf(call.state, requireJob(call.state, request.job_id));
  const { user_name, timestamp, paras } = request;
  const given = Object.entries({ user_name, timestamp, cluster_id: paras.cluster_id });
  const labels = Object.fromEntries(given.filter((entry): entry is [string, string] => entry[1] !== undefined));
  const task = { $case: 'addShards', value: { ...paras, on: paras.storage_iplists } } as const;
  const { id } = await submitJob(context, { task, labels, user: call.user.name }, call.signal);
  return { ...ANSWER, status: 'accept', job_id: String(id) };
}

function statusOf(state: ClusterState, { id, status, message, shards = [], total, remaining }: Job): object {
  const nodes = shards
    .flatMap((shard) => state.shards.get(shard)?.placement ?? [])
    .flatMap((name) => state.nodes.get(name) ?? []);
  const hosts = nodes.map(({ address }) => parseAddress(address)).map(({ host, port }) => `${host}_${port}`);
  return {
    ...ANSWER,
    ...(STATUSES[status] === 'failed' && {
      error_code: status === 'cancelled' ? '57014' : '55000',
      error_info: message,
    }),
    status: STATUSES[status],
    job_id: String(id),
    attachment: {
      shard_ids: shards.join(),
      shard_hosts: hosts.join(),
      message,
      bytes_done: String(total - remaining),
      bytes_total: String(total),
    },
  };
}

function refusal(thrown: unknown): Reply {
  const error = toColonnadeError(thrown);
  const error_info = [error.message, error.detail, error.hint].filter(Boolean).join('\n');
  return jsonReply({ ...ANSWER, error_code: error.code, error_info, status: 'failed' }, errorReply(error).status);
}
