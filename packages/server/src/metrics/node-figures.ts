import { readdirSync, type StatsFs } from 'node:fs';
import type { WorkerLimits, WorkerUsage } from '@colonnade/executor';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Connections } from '../network/connections.ts';
import type { Figure } from './figure.ts';

export interface NodeSample {
  readonly usage: WorkerUsage;
  readonly limits: WorkerLimits;
  readonly disk: StatsFs;
  readonly connections: Connections;
  readonly expiries: { readonly node: Date; readonly ca: Date };
  readonly reachesLeader: boolean;
}

export function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** What a node knows of itself. */
export const NODE_FIGURES: readonly Figure<NodeSample>[] = [
  { name: 'build_info', help: 'The release that runs', label: 'version', read: () => ({ [manifest.version]: 1 }) },
  { name: 'keeper_reachable', help: 'Whether the commit log answers', read: (node) => Number(node.reachesLeader) },
  { name: 'queries_admitted', help: 'Queries that hold memory here', read: ({ usage }) => usage.admitted },
  { name: 'queries_waiting', help: 'Queries that wait for memory here', read: ({ usage }) => usage.waiting },
  { name: 'memory_reserved_bytes', help: 'Memory that queries have reserved', read: ({ usage }) => usage.reserved },
  { name: 'memory_cached_bytes', help: 'The cache of decompressed columns', read: ({ usage }) => usage.cached },
  { name: 'memory_limit_bytes', help: 'The setting memory', read: ({ limits }) => limits.memory },
  { name: 'exchange_rows_total', help: 'Rows that fragments here have sent on', read: ({ usage }) => usage.rows },
  { name: 'exchange_bytes_total', help: 'Bytes that fragments here have sent on', read: ({ usage }) => usage.bytes },
  { name: 'exchange_spilled_bytes', help: 'Received rows that are on disk now', read: ({ usage }) => usage.spilled },
  { name: 'disk_size_bytes', help: "The size of the node's disk", read: ({ disk }) => disk.blocks * disk.bsize },
  { name: 'disk_free_bytes', help: "Free space on the node's disk", read: ({ disk }) => disk.bavail * disk.bsize },
  { name: 'disk_reserve_bytes', help: 'The setting disk_reserve', read: ({ limits }) => limits.diskReserve },
  { name: 'connections', help: "Users' connections to the main port", read: ({ connections }) => connections.users },
  { name: 'connections_limit', help: 'The setting max_connections', read: ({ connections }) => connections.limit },
  {
    name: 'certificate_expiry_timestamp_seconds',
    help: 'When each certificate expires',
    label: 'certificate',
    read: ({ expiries: { node, ca } }) => ({ node: node.getTime() / 1000, ca: ca.getTime() / 1000 }),
  },
  { name: 'process_start_time_seconds', help: 'When the daemon started', read: () => performance.timeOrigin / 1000 },
  { name: 'process_cpu_seconds_total', help: 'Processor time of all threads', read: processorSeconds },
  {
    name: 'process_main_thread_seconds_total',
    help: 'Time for which the thread that plans and serves was busy. If it always is, add a coordinator',
    read: () => performance.eventLoopUtilization().active / 1000,
  },
  {
    name: 'process_resident_memory_bytes',
    help: 'Resident memory, including mapped segments that the system can drop',
    read: () => process.memoryUsage.rss(),
  },
  {
    name: 'process_heap_bytes',
    help: "Memory that JavaScript's objects take",
    read: () => process.memoryUsage().heapUsed,
  },
  { name: 'process_open_fds', help: 'Open file descriptors', read: () => readdirSync('/proc/self/fd').length },
];
