import type { node } from '@colonnade/protocol';

/** The calls between nodes that the log needs, as `node.proto` describes them. */
export interface LogService {
  locate(caller: node.NodeAddress, signal?: AbortSignal): Promise<node.Location>;
  follow(positions: AsyncIterable<node.LogPosition>, signal?: AbortSignal): AsyncGenerator<node.LogPage>;
  commit(proposals: node.Proposals, signal?: AbortSignal): Promise<node.Verdicts>;
  describe(signal?: AbortSignal): Promise<node.LogStatus>;
}

/** Those of a data node's copy of the embedded log. */
export interface FollowerService {
  append(request: node.AppendRequest): Promise<node.AppendReply>;
  inspect(): Promise<node.LogCopy>;
  fence(request: node.FenceRequest): Promise<node.LogCopy>;
  fetch(position: node.LogPosition): Promise<node.LogPage>;
}

/** A call that fails with 08001 was never sent, and one that fails with 08006 may have been carried out. */
export type Transport = (target: node.NodeAddress) => LogService & FollowerService;
