export { addressOf } from './nodes/messages.ts';
export { Peers } from './nodes/peers.ts';
export { Attempts, type QueryContext } from './statement/attempts.ts';
export { RemoteSites } from './statement/remote-sites.ts';
export { TableLoader } from './statement/table-loader.ts';
export { tableSinkOf } from './statement/write-targets.ts';
export { Worker, type WorkerLimits } from './worker/worker.ts';
