import { abortable, ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Login } from '../login.ts';
import { connectRequest, odbcError } from './driver.ts';
import type { Host, Hosts } from './hosts.ts';
import { BUFFER_BYTES, type Request, type Rows } from './messages.ts';

/** It connects when it is first asked something. One request must end before the next begins. */
export class OdbcConnection {
  readonly #login: Login;
  readonly #hosts: Hosts;
  readonly #closing = new AbortController();
  #host: Host | undefined;

  constructor(login: Login, hosts: Hosts) {
    this.#login = login;
    this.#hosts = hosts;
  }

  /** A request that is given up closes the connection. */
  async ask(request: Request, signal: AbortSignal): Promise<Rows> {
    signal.throwIfAborted();
    const seconds = this.#login.readTimeoutMs / 1000;
    const hang = (): void => this.close(new ColonnadeError('08006', `it has sent nothing for ${seconds} s`));
    const stop = (): void => this.close(signal.reason);
    const timer = setTimeout(hang, this.#login.readTimeoutMs);
    signal.addEventListener('abort', stop);
    try {
      return await this.#send(this.#host ?? (await this.#connect()), request);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
  }

  async *rows(sql: string, signal: AbortSignal): AsyncGenerator<Rows> {
    await this.ask({ kind: 'open', sql, timeout: this.#login.readTimeoutMs / 1000 }, signal);
    for (;;) {
      const fetched = await this.ask({ kind: 'fetch' }, signal);
      if (fetched.rows.length === 0) return;
      if (
        fetched.rows.some((row) => row.some((cell) => cell instanceof ArrayBuffer && cell.byteLength === BUFFER_BYTES))
      )
        throw unsupported(`reading a value of exactly ${BUFFER_BYTES} bytes through ODBC`);
      yield fetched;
    }
  }

  close(reason: unknown = new ColonnadeError('08006', 'the connection has been closed')): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(reason);
    if (this.#host) void this.#hosts.give(this.#host);
  }

  async #connect(): Promise<Host> {
    const [request, { signal }] = [connectRequest(this.#login), this.#closing];
    const host = await this.#hosts.take(signal);
    if (signal.aborted) void this.#hosts.give(host);
    this.#host = host;
    await this.#send(host, request);
    return host;
  }

  async #send(host: Host, request: Request): Promise<Rows> {
    const { signal } = this.#closing;
    signal.throwIfAborted();
    const outcome = await abortable(host.ask(request), signal);
    if ('rows' in outcome) return outcome;
    throw odbcError(outcome, request.kind === 'connect' ? '08001' : 'HV000');
  }
}
