import { PassThrough } from 'node:stream';
import {
  type Address,
  type CallOptions,
  ColonnadeError,
  DATABASE_HEADER,
  flight,
  formatAddress,
  isLoopback,
  Peer,
  query,
  scramClient,
} from '@colonnade/protocol';
import { ChannelCredentials } from '@grpc/grpc-js';
import type { Target } from '../options.ts';
import { fetchCertificate, pinnedTo } from './certificate.ts';

/** A connection to one host, logged in. */
export class Link {
  readonly peer: Peer;
  readonly #target: Target;
  readonly #certificate: Buffer | undefined;
  #token = '';
  #renewal: Promise<void> | undefined;

  private constructor(address: Address, target: Target, certificate: Buffer | undefined) {
    const credentials = certificate ? pinnedTo(certificate) : ChannelCredentials.createInsecure();
    const headers = target.database === null ? undefined : { [DATABASE_HEADER]: Buffer.from(target.database) };
    this.peer = new Peer(
      `the server at ${formatAddress(address)}`,
      formatAddress(address),
      credentials,
      headers,
      target.timeoutMs,
    );
    this.#target = target;
    this.#certificate = certificate;
  }

  static async open(address: Address, target: Target, signal: AbortSignal): Promise<Link> {
    const plain = isLoopback(address.host) && !target.tls;
    const link = new Link(address, target, plain ? undefined : await fetchCertificate(address, signal));
    try {
      await link.#logIn(signal);
      return link;
    } catch (error) {
      link.peer.close();
      throw error;
    }
  }

  get headers(): CallOptions['headers'] {
    return { authorization: `Bearer ${this.#token}` };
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
