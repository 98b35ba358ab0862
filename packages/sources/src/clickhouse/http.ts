import { randomUUID } from 'node:crypto';
import { Agent as PlainAgent } from 'node:http';
import { Agent as TlsAgent } from 'node:https';
import type { Readable } from 'node:stream';
import { type ClickHouseClient, ClickHouseLogLevel, createClient } from '@clickhouse/client';
import { ColonnadeError, formatAddress } from '@colonnade/protocol';
import { type Login, tlsOptions } from '../login.ts';
import { awaitServer } from '../patience.ts';
import { quoteText } from './names.ts';

/** Below the three seconds for which ClickHouse keeps an idle connection. */
const IDLE_MS = 2500;
/** `awaitServer` decides when to give up. */
const NO_TIMEOUT = 2 ** 31 - 1;
const LONGEST_MESSAGE = 500;

/** By ClickHouse's own numbers. */
const SQLSTATES: Readonly<Record<string, string>> = {
  47: '42703',
  60: '42P01',
  81: '3D000',
  159: '57014',
  164: '55000',
  192: '08004',
  193: '08004',
  194: '08004',
  195: '08004',
  241: '53200',
  394: '57014',
  452: '55000',
  497: '42501',
  516: '08004',
};

/** An error as ClickHouse writes it, in place of a result or after a part of one. */
export function clickHouseError(text: string, number = /Code: (\d+)/.exec(text)?.[1]): ColonnadeError {
  if (text.includes('Max query size exceeded')) {
    const hint = "Shorten its lists of values, or raise max_query_size in the ClickHouse user's profile.";
    return new ColonnadeError('54000', 'the query is longer than the server allows', { hint });
  }
  const [, message = text] = /DB::Exception: (.*)/s.exec(text) ?? [];
  const [line = ''] = message.split(', e.what() =');
  return new ColonnadeError(SQLSTATES[number ?? ''] ?? 'HV000', line.trim().slice(0, LONGEST_MESSAGE));
}

export interface Query {
  readonly sql: string;
  /** Sent in the URL. */
  readonly settings?: Readonly<Record<string, string>>;
}

/** One server's HTTP interface, under one login. */
export class ClickHouseHttp {
  readonly #login: Login;
  readonly #client: ClickHouseClient;

  constructor(login: Login) {
    const plain = login.sslmode === 'disable';
    const pooling = { keepAlive: true, timeout: IDLE_MS };
    this.#login = login;
    const url = `${plain ? 'http' : 'https'}://${formatAddress(login)}`;
    if (!URL.canParse(url)) throw new ColonnadeError('08001', `${login.host} is not a host name or IP address`);
    this.#client = createClient({
      url,
      username: login.user,
      password: login.password ?? '',
      application: 'colonnade',
      http_agent: plain ? new PlainAgent(pooling) : new TlsAgent({ ...pooling, ...tlsOptions(login) }),
      request_timeout: NO_TIMEOUT,
      log: { level: ClickHouseLogLevel.OFF },
    });
  }

  /** The bytes of a query's result. A query that is left before their end is killed. */
  async *query(query: Query, signal: AbortSignal): AsyncGenerator<Buffer> {
    const id = randomUUID();
    const vigil = { login: this.#login, ping: (limit: AbortSignal) => this.#ping(limit) };
    const request = new AbortController();
    const abandon = (): void => request.abort();
    signal.addEventListener('abort', abandon);
    let stream: Readable | undefined;
    try {
      stream = await awaitServer(this.#send(query, id, request.signal), vigil, signal);
      request.signal.addEventListener('abort', () => stream?.destroy());
      const chunks = stream[Symbol.asyncIterator]();
      const next = (): Promise<IteratorResult<Buffer>> => awaitServer(chunks.next(), vigil, signal);
      for (let chunk = await next(); !chunk.done; chunk = await next()) yield chunk.value;
    } catch (error) {
      // With `wait_end_of_query`, it is still running only if nothing has come.
      if (!stream && (signal.aborted || error instanceof ColonnadeError)) this.#kill(id);
      signal.throwIfAborted();
      throw this.#explain(error, stream !== undefined);
    } finally {
      signal.removeEventListener('abort', abandon);
      if (!stream?.readableEnded) abandon();
    }
  }

  /** For a query in the format JSONEachRow. */
  async rows<Row>(query: Query, signal: AbortSignal): Promise<Row[]> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.query(query, signal)) chunks.push(chunk);
    const text = Buffer.concat(chunks).toString();
    try {
      return text.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Row] : []));
    } catch {
      throw new ColonnadeError('08P01', `${formatAddress(this.#login)} does not answer as ClickHouse's HTTP port does`);
    }
  }

  close(): void {
    void this.#client.close();
  }

  /** Without `wait_end_of_query`, an error could come as text in the middle of a row. */
  async #send({ sql, settings }: Query, id: string, signal: AbortSignal): Promise<Readable> {
    const request = {
      query: sql,
      query_id: id,
      abort_signal: signal,
      clickhouse_settings: { ...settings, wait_end_of_query: 1 as const },
    };
    return (await this.#client.exec(request)).stream;
  }

  #kill(id: string): void {
    const limit = AbortSignal.timeout(this.#login.connectTimeoutMs);
    this.#client
      .command({ query: `KILL QUERY WHERE query_id = ${quoteText(id)} ASYNC`, abort_signal: limit })
      .catch(() => {});
  }

  async #ping(signal: AbortSignal): Promise<void> {
    const result = await this.#client.ping({ select: false, abort_signal: signal } as { select: false });
    if (!result.success) throw this.#explain(result.error, false);
  }

  #explain(error: unknown, started: boolean): ColonnadeError {
    if (error instanceof ColonnadeError) return error;
    const { message, code } = error as NodeJS.ErrnoException;
    if (code === undefined || /^\d+$/.test(code)) return clickHouseError(message, code);
    if (started || code === 'ECONNRESET') return new ColonnadeError('08006', `the connection was lost: ${message}`);
    const hint =
      code === 'EPROTO' ? "If that port has no TLS, set the server's option sslmode to 'disable'." : undefined;
    return new ColonnadeError('08001', `cannot connect to ${formatAddress(this.#login)}: ${message || code}`, { hint });
  }
}
