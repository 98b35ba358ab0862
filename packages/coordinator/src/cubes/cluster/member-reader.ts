import type { CubeCluster, CubeDescription, CubeMember, QueryCube } from '@colonnade/catalog';
import type { ArrowMessage, CubeConversation } from '@colonnade/client';
import { type Question, readDescription } from '@colonnade/cube';
import { ColonnadeError, type cubes, present, toColonnadeError } from '@colonnade/protocol';
import type { CubePeers } from '../../session/cube-peers.ts';
import { hostUrl } from './links.ts';

type Identity = Omit<CubeMember, keyof CubeDescription>;

export function labelOfMember({ application, nodes, host, dataCube }: Identity): string {
  return `data cube "${application}" of ${nodes.join(', ')} (${hostUrl(host)}, id ${dataCube})`;
}

/** One snapshot of a data cube on another server. Its errors name it. */
export class MemberReader {
  readonly #member: Identity;
  readonly #peers: CubePeers;
  readonly #known: ReturnType<CubePeers['described']['get']>;
  readonly #conversation: CubeConversation;
  readonly #signal: AbortSignal;
  readonly #abandon = new AbortController();
  #turn: Promise<unknown> = Promise.resolve();
  #asking = 0;

  constructor(
    peers: CubePeers,
    { cube, cluster }: { cube: QueryCube; cluster: CubeCluster },
    member: Identity,
    signal: AbortSignal,
  ) {
    this.#member = member;
    this.#peers = peers;
    this.#known = peers.described.get(member.id);
    this.#signal = signal;
    const open = {
      dataCube: member.dataCube,
      distributingLevels: [...cube.distributingLevels],
      knownVersion: this.#known?.version,
    };
    this.#conversation = peers.get(cluster, member.host).read(open, AbortSignal.any([signal, this.#abandon.signal]));
  }

  /** Comes first. Gives nothing if the cube has left. */
  describe(): Promise<CubeDescription | undefined> {
    return this.#inTurn(async () => {
      const { left, version, description } = present((await this.#next()).opened);
      if (left) return undefined;
      const known = description === undefined ? present(this.#known) : { ...readDescription(description), version };
      this.#peers.described.set(this.#member.id, known);
      return { model: known.model, holdings: known.holdings };
    });
  }

  /** `take` is given the schema of the partial aggregates, and their batches. */
  ask<Result>(
    question: Question,
    take: (schema: Uint8Array, batches: AsyncIterable<ArrowMessage>) => Promise<Result>,
  ): Promise<Result> {
    return this.#inTurn(async () => {
      this.#conversation.ask(JSON.stringify(question));
      return take((await this.#next()).header, this.#batches());
    });
  }

  close(): void {
    this.#conversation.end();
    if (this.#asking > 0) this.#abandon.abort();
    // Reading on lets the call end, or shows that it has been abandoned.
    this.#conversation.replies
      .next()
      .then(() => this.#conversation.replies.return(undefined))
      .catch(() => {});
  }

  async *#batches(): AsyncGenerator<ArrowMessage> {
    for (let reply = await this.#next(); reply.header.length > 0; reply = await this.#next()) yield reply;
  }

  async #next(): Promise<cubes.ReadCubeReply> {
    const { done, value } = await this.#conversation.replies.next();
    if (done) throw new ColonnadeError('08006', 'it broke off its answer');
    return value;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#asking++;
    const result = this.#turn.then(() => work().catch((error: unknown) => this.#fail(error)));
    this.#turn = result;
    return result.finally(() => this.#asking--);
  }

  #fail(thrown: unknown): never {
    this.#signal.throwIfAborted();
    const { code, message, detail, hint } = toColonnadeError(thrown);
    // A refused login keeps its message, but not a code that would tell our own client to log in again.
    throw new ColonnadeError(code.startsWith('28') ? '08004' : code, `${labelOfMember(this.#member)}: ${message}`, {
      detail,
      hint,
    });
  }
}
