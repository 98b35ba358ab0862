import { setMaxListeners } from 'node:events';
import {
  type ChannelCredentials,
  Client,
  type ClientReadableStream,
  connectivityState,
  Metadata,
  type MethodDefinition,
  type ServiceError,
  status,
} from '@grpc/grpc-js';
import { abortable } from '../abortable.ts';
import { ColonnadeError, SHUTTING_DOWN } from '../error.ts';
import { Connection, MACHINE_IS_SILENT } from './connection.ts';
import { answersIn, type Conversation, conversationOn } from './conversation.ts';
import { lateFailures } from './late-failures.ts';
import { CHANNEL_OPTIONS, OWN_SERVER_NAME, PING_TIMEOUT_MS } from './options.ts';
import { PooledStream } from './pooled-stream.ts';
import { raisedError } from './status.ts';
import { repliesOf, send } from './streams.ts';

export interface CallOptions {
  /** Cancels the call, which then throws the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  readonly headers?: Readonly<Record<string, string | Buffer>> | undefined;
}

/**
 * A connection failure. Its code is 08001 if the call was never sent, and 08006 if it may have been carried out.
 * An error that the peer itself raised is never one of these, unless it says that the peer is shutting down.
 */
export class PeerUnreachable extends ColonnadeError {
  readonly peer: Peer;

  constructor(peer: Peer, sent: boolean, reason: string) {
    super(sent ? '08006' : '08001', `${sent ? 'lost the connection to' : 'cannot reach'} ${peer.name}: ${reason}`);
    this.peer = peer;
  }
}

/** Another process, as something to call. It connects when needed, and again straight after a failure. */
export class Peer {
  /** What errors call it, such as `node "a" at 10.0.0.1:50000`. */
  readonly name: string;
  /** Gives the keys of the moment. A connection that was made with others takes no new call. */
  keys: (() => string) | undefined;
  /** Whether its machine is known to be gone. A call then fails without waiting for a connection. */
  isGone: (() => boolean) | undefined;
  readonly #connect: () => Client;
  readonly #headers: CallOptions['headers'];
  #connection: Connection | undefined;
  #connectedWith: string | undefined;

  constructor(
    name: string,
    address: string,
    credentials: ChannelCredentials | (() => ChannelCredentials),
    headers?: CallOptions['headers'],
    pingTimeoutMs = PING_TIMEOUT_MS,
  ) {
    this.name = name;
    this.#headers = headers;
    // Node refuses an IP address as a TLS server name, and every caller checks the certificate in its own way.
    const options = {
      ...CHANNEL_OPTIONS,
      'grpc.ssl_target_name_override': OWN_SERVER_NAME,
      'grpc.keepalive_timeout_ms': pingTimeoutMs,
      interceptors: [lateFailures],
    };
    this.#connect = () =>
      new Client(`dns:${address}`, typeof credentials === 'function' ? credentials() : credentials, options);
  }

  async unary<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    options: CallOptions = {},
  ): Promise<Reply> {
    const connection = await this.#open(options.signal);
    const { path, requestSerialize: encode, responseDeserialize: decode } = method;
    return new Promise((resolve, reject) => {
      const cancel = (): void => call.cancel();
      const call = connection.client.makeUnaryRequest(
        path,
        encode,
        decode,
        request,
        this.#metadata(options),
        (failure, reply) => {
          options.signal?.removeEventListener('abort', cancel);
          connection.unaryCalls.delete(call);
          if (failure) reject(this.#explain(failure, connection, options));
          else resolve(reply as Reply);
        },
      );
      connection.unaryCalls.add(call);
      options.signal?.addEventListener('abort', cancel);
    });
  }

  /** Leaving the loop early cancels the call. */
  async *stream<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    options: CallOptions = {},
  ): AsyncGenerator<Reply> {
    const connection = await this.#open(options.signal);
    const { path, requestSerialize: encode, responseDeserialize: decode } = method;
    const call = connection.client.makeServerStreamRequest(path, encode, decode, request, this.#metadata(options));
    yield* this.#replies(call, connection, options);
  }

  /** Sends with back-pressure. If `requests` throws, the call is cancelled and throws the same. */
  async *duplex<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    requests: AsyncIterable<Request> | Iterable<Request>,
    options: CallOptions = {},
  ): AsyncGenerator<Reply> {
    const connection = await this.#open(options.signal);
    const { path, requestSerialize: encode, responseDeserialize: decode } = method;
    const call = connection.client.makeBidiStreamRequest(path, encode, decode, this.#metadata(options));
    const over = new AbortController();
    const failed = new AbortController();
    send(call, requests, over.signal).catch((error: unknown) => failed.abort(error));
    const stop = (): void => failed.abort(options.signal?.reason);
    options.signal?.addEventListener('abort', stop);
    try {
      yield* this.#replies(call, connection, { signal: failed.signal });
    } finally {
      options.signal?.removeEventListener('abort', stop);
      over.abort();
    }
  }

  async converse<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    signal: AbortSignal,
    headers: CallOptions['headers'] = {},
  ): Promise<Conversation<Request, Reply>> {
    const connection = await this.#open(signal);
    signal.throwIfAborted();
    const kind = [method.path, ...Object.values(headers)].join();
    const stream = connection.idle.take<Request, Reply>(kind) ?? this.#newStream(method, connection, { headers });
    return conversationOn(stream, signal, () =>
      connection === this.#connection ? connection.idle.put(kind, stream) : stream.close(),
    );
  }

  /** A conversation of one request and its replies. Leaving the loop early cancels it. */
  async *ask<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    isLast: (reply: Reply) => boolean,
    { signal, headers }: CallOptions & { readonly signal: AbortSignal },
  ): AsyncGenerator<Reply> {
    yield* answersIn(await this.converse(method, signal, headers), request, isLast, signal);
  }

  /** As `unary`, for a method whose calls stay open and answer each request with one reply. */
  async request<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    { signal = new AbortController().signal }: Pick<CallOptions, 'signal'> = {},
  ): Promise<Reply> {
    const { stream, leave } = await this.converse(method, signal);
    try {
      await stream.send(request);
      const reply = await stream.next();
      leave(true);
      return reply;
    } catch (error) {
      leave();
      throw signal.aborted ? signal.reason : error;
    }
  }

  /** Calls in progress go on. */
  close(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  /** For a peer that is known to be gone. Calls in progress fail now, and not when the pings have run out. */
  abandon(): void {
    this.#connection?.abandon();
    this.#connection = undefined;
  }

  #newStream<Request, Reply>(
    { path, requestSerialize: encode, responseDeserialize: decode }: MethodDefinition<Request, Reply>,
    connection: Connection,
    options: CallOptions,
  ): PooledStream<Request, Reply> {
    const call = connection.client.makeBidiStreamRequest(path, encode, decode, this.#metadata(options));
    connection.streams.add(call);
    call.on('status', () => connection.streams.delete(call));
    return new PooledStream(call, (failure) =>
      failure ? this.#explain(failure, connection, {}) : new PeerUnreachable(this, true, 'it ended the call'),
    );
  }

  async *#replies<Reply>(
    call: ClientReadableStream<Reply>,
    connection: Connection,
    options: CallOptions,
  ): AsyncGenerator<Reply> {
    connection.streams.add(call);
    try {
      yield* repliesOf(call, options.signal);
    } catch (failure) {
      throw this.#explain(failure as ServiceError, connection, options);
    } finally {
      connection.streams.delete(call);
    }
  }

  async #open(signal: AbortSignal | undefined): Promise<Connection> {
    signal?.throwIfAborted();
    // One signal may cover a call to every node.
    if (signal) setMaxListeners(0, signal);
    const keys = this.keys?.();
    if (keys !== this.#connectedWith && this.#connection?.state !== connectivityState.CONNECTING) {
      this.close();
      this.#connectedWith = keys;
    }
    const state = this.#connection?.state;
    if (state !== connectivityState.READY && this.isGone?.()) throw new PeerUnreachable(this, false, MACHINE_IS_SILENT);
    // gRPC would wait out a back-off before it tried again.
    if (state === connectivityState.TRANSIENT_FAILURE) this.close();
    this.#connection ??= new Connection(this.#connect());
    const connection = this.#connection;
    if (state !== connectivityState.READY) await abortable(this.#ready(connection), signal);
    return connection;
  }

  async #ready(connection: Connection): Promise<void> {
    const failure = await connection.open();
    if (failure === undefined) return;
    this.#forget(connection);
    throw new PeerUnreachable(this, false, failure);
  }

  #forget(connection: Connection): void {
    if (this.#connection === connection) this.close();
  }

  #metadata(options: CallOptions): Metadata {
    const metadata = new Metadata();
    for (const [name, value] of Object.entries({ ...this.#headers, ...options.headers })) metadata.set(name, value);
    return metadata;
  }

  #explain(failure: ServiceError, connection: Connection, { signal }: CallOptions): unknown {
    if (signal?.aborted) return signal.reason;
    const raised = raisedError(failure);
    if (raised?.code === SHUTTING_DOWN) return new PeerUnreachable(this, false, 'it is shutting down');
    if (raised) return raised;
    if (failure.code === status.RESOURCE_EXHAUSTED) return new ColonnadeError('54000', failure.details);
    if (failure.code === status.UNIMPLEMENTED) {
      return new ColonnadeError('08P01', `${this.name} does not serve this call: ${failure.details}`);
    }
    this.#forget(connection);
    // HTTP/2 promises that a stream which was refused, as after a GOAWAY, has had no effect.
    if (failure.details === 'Stream refused by server') return new PeerUnreachable(this, false, 'it is shutting down');
    return new PeerUnreachable(this, true, 'it stopped, or timed out');
  }
}
