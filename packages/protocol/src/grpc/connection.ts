import { type Client, type ClientReadableStream, type ClientUnaryCall, connectivityState } from '@grpc/grpc-js';
import { CONNECT_TIMEOUT_MS } from './options.ts';
import { IdleStreams } from './pooled-stream.ts';

export const MACHINE_IS_SILENT = 'its machine does not answer';

/** One connection to a peer, which is not used again after a failure. */
export class Connection {
  readonly client: Client;
  readonly idle: IdleStreams = new IdleStreams();
  /** The calls whose replies may not all have been read. */
  readonly streams: Set<ClientReadableStream<unknown>> = new Set();
  readonly unaryCalls: Set<ClientUnaryCall> = new Set();
  #isAbandoned = false;

  constructor(client: Client) {
    this.client = client;
  }

  get state(): connectivityState {
    return this.client.getChannel().getConnectivityState(false);
  }

  /** Gives the reason if it cannot be opened. */
  async open(): Promise<string | undefined> {
    const channel = this.client.getChannel();
    const deadline = Date.now() + CONNECT_TIMEOUT_MS;
    for (let state = channel.getConnectivityState(true); state !== connectivityState.READY; ) {
      if (state === connectivityState.TRANSIENT_FAILURE || state === connectivityState.SHUTDOWN)
        return 'it is not accepting connections';
      if (await new Promise<unknown>((resolve) => channel.watchConnectivityState(state, deadline, resolve)))
        return `timed out after ${CONNECT_TIMEOUT_MS / 1000} s`;
      if (this.#isAbandoned) return MACHINE_IS_SILENT;
      state = channel.getConnectivityState(true);
    }
    channel.watchConnectivityState(connectivityState.READY, Infinity, () => this.#takeInReplies());
    return undefined;
  }

  /** Calls in progress go on. */
  close(): void {
    this.idle.close();
    this.client.close();
  }

  /** Calls in progress fail, as they would if the connection broke. */
  abandon(): void {
    this.#isAbandoned = true;
    this.close();
    for (const call of [...this.streams, ...this.unaryCalls]) call.cancel();
  }

  /**
   * When a connection closes, gRPC drops the replies that have arrived but are not yet read, even of a call that has
   * ended well. So once a server says that it is going, they are read without back-pressure: a window's worth at most.
   */
  #takeInReplies(): void {
    if (this.state === connectivityState.SHUTDOWN) return;
    for (const call of this.streams) {
      (call as unknown as { _readableState: { highWaterMark: number } })._readableState.highWaterMark = Infinity;
      call.read(0);
    }
  }
}
