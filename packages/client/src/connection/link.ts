import { PassThrough } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import {
  type Address,
  type CallOptions,
  ColonnadeError,
  DATABASE_HEADER,
  flight,
  formatAddress,
  isLoopback,
  Peer,
  present,
  query,
  scramClient,
} from '@colonnade/protocol';
import { ChannelCredentials } from '@grpc/grpc-js';
import type { Target } from '../options.ts';
import { connectToAnyone, pinnedTo } from './certificate.ts';
import { HostWatch } from './host-watch.ts';

/** A connection to one host, logged in. */
export class Link {
  readonly peer: Peer;
  /** With no other host to go to, a call does better to sit out a silence. */
  readonly watch: HostWatch | undefined;
  readonly #target: Target;
  readonly #certificate: Buffer | undefined;
  #token = '';
  /** Its route, and each of its sessions. */
  #users = 1;
  #renewal: Promise<void> | undefined;

  private constructor(address: Address, target: Target, secure: TLSSocket | undefined) {
    const certificate = secure && present(secure.getPeerX509Certificate());
    const credentials = secure && certificate ? pinnedTo(secure, certificate) : ChannelCredentials.createInsecure();
    const headers = target.database === null ? undefined : { [DATABASE_HEADER]: Buffer.from(target.database) };
    this.peer = new Peer(
      `the server at ${formatAddress(address)}`,
      formatAddress(address),
      credentials,
      headers,
      target.timeoutMs,
    );
    if (target.hosts.length > 1) this.watch = new HostWatch(formatAddress(address), this.peer);
    this.#target = target;
    this.#certificate = certificate?.raw;
  }

  static async open(address: Address, target: Target, signal: AbortSignal, isLastHope: boolean): Promise<Link> {
    const plain = isLoopback(address.host) && !target.tls;
    const secure = plain ? undefined : await connectToAnyone(address, signal, isLastHope);
    const link = new Link(address, target, secure);
    const done = link.watch?.during();
    try {
      await link.#logIn(signal);
      return link;
    } catch (error) {
      link.peer.close();
      secure?.destroy();
      throw error;
    } finally {
      done?.();
    }
  }

  get headers(): CallOptions['headers'] {
    return { authorization: `Bearer ${this.#token}` };
  }

  /** Keeps the connection open for a session, even once other calls go elsewhere. */
  retain(): void {
    this.#users++;
  }

  release(): void {
    if (--this.#users === 0) this.peer.close();
  }

  /** Calls whose token expired together share one new login. */
  renew(signal: AbortSignal): Promise<void> {
    this.#renewal ??= this.#logIn(signal).finally(() => {
      this.#renewal = undefined;
    });
    return this.#renewal;
  }

  async #logIn(signal: AbortSignal): Promise<void> {
    const scram = scramClient(this.#target.user, this.#target.password, this.#certificate);
    const requests = new PassThrough({ objectMode: true });
    const replies = this.peer.duplex(flight.FlightServiceService.handshake, requests, { signal });
    const exchange = async (message: string): Promise<query.LoginStep> => {
      requests.write({ protocolVersion: 0, payload: query.LoginStep.encode({ scram: message, token: '' }).finish() });
      const reply = await replies.next();
      if (reply.done) throw new ColonnadeError('08P01', `${this.peer.name} broke off the login`);
      return query.LoginStep.decode(reply.value.payload);
    };
    try {
      const answer = await scram.answer((await exchange(scram.first)).scram);
      const last = await exchange(answer.final);
      answer.verify(last.scram);
      this.#token = last.token;
      requests.end();
      await replies.next();
    } finally {
      requests.destroy();
      await replies.return(undefined);
    }
  }
}
