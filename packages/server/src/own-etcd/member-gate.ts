// A member whose disk has been put back has forgotten commits that it acknowledged. With one that lags, it could elect a
// leader that lacks them. So a member starts only once it is known that it cannot.
import { setTimeout as sleep } from 'node:timers/promises';
import type { EtcdMember } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { EtcdClient } from '@colonnade/log';
import { ColonnadeError, etcd, listOf, steward } from '@colonnade/protocol';
import { readHome } from '../directory/log-home.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { clientUrlOf } from './addresses.ts';
import type { EtcdCredentials } from './credentials.ts';
import { turnOf } from './start-order.ts';
import { Voucher } from './voucher.ts';
import { lastPositionIn, type RaftPosition, stampOf } from './wal.ts';

const RETRY_MS = 250;
const ANSWER_MS = 3000;
const RENEW_MS = 100;
/** It changes nothing, but has to commit as any write does. */
const EMPTY_WRITE = { compare: [], success: [{ deleteRange: { key: '/colonnade/', rangeEnd: '' } }], failure: [] };

export class MemberGate {
  /** Why the member waits, if that is for a node which is down. */
  hindrance: ColonnadeError | undefined;
  /** This node has read the log since it started, and so knows where that is. */
  knowsHome = false;
  readonly #directory: NodeDirectory;
  readonly #credentials: EtcdCredentials;
  readonly #peers: Peers;
  readonly #voucher: Voucher;
  #isOpen = false;
  #read: { readonly stamp: string; readonly position: Promise<RaftPosition> } | undefined;

  constructor(directory: NodeDirectory, credentials: EtcdCredentials, peers: Peers) {
    this.#directory = directory;
    this.#credentials = credentials;
    this.#peers = peers;
    this.#voucher = new Voucher(directory);
  }

  /** Runs the member once that is safe. */
  async pass<T>(member: EtcdMember, signal: AbortSignal, run: () => Promise<T>): Promise<T> {
    try {
      while (!this.#voucher.vouchesFor(member.id) && !(await this.#isHarmless(member)))
        await sleep(RETRY_MS, undefined, { signal });
    } finally {
      this.hindrance = undefined;
    }
    signal.throwIfAborted();
    this.#isOpen = true;
    this.#voucher.begin(member.id);
    const timer = setInterval(() => this.#voucher.renew(member.id), RENEW_MS);
    return run().finally(() => {
      clearInterval(timer);
      this.#voucher.renew(member.id);
    });
  }

  async describe(member: EtcdMember): Promise<steward.MemberLog> {
    const data = this.#directory.file('etcdData');
    const stamp = JSON.stringify(stampOf(data));
    if (this.#read?.stamp !== stamp) this.#read = { stamp, position: lastPositionIn(data) };
    const { term, index } = await this.#read.position;
    return {
      ensemble: member.ensemble,
      url: clientUrlOf(member),
      urls: this.#urls(),
      term,
      index,
      votes: this.#isOpen,
    };
  }

  async #isHarmless(member: EtcdMember): Promise<boolean> {
    this.#isOpen = false;
    // Until the log has moved there, etcd holds nothing.
    if (this.#urls().length === 0) return this.knowsHome;
    return (await this.#commitsWithout(member)) || this.#hasItsTurn(member);
  }

  /** All that the member ever acknowledged is then on a majority of the others. */
  async #commitsWithout(member: EtcdMember): Promise<boolean> {
    const others = this.#urls().filter((url) => url !== clientUrlOf(member));
    if (others.length === 0) return false;
    const client = new EtcdClient(await this.#credentials.accessTo(others));
    const written = client.call(etcd.KVService.txn, EMPTY_WRITE, 0, 500).finally(() => client.close());
    return written.then(
      () => true,
      () => false,
    );
  }

  async #hasItsTurn(member: EtcdMember): Promise<boolean> {
    const { name } = this.#directory.identity;
    const others = this.#directory.knownNodes().filter((some) => some.name !== name && some.role !== 'coordinator');
    if (others.length === 0) return false;
    const options = { signal: AbortSignal.timeout(ANSWER_MS) };
    const answers = await Promise.all(
      others.map((other) =>
        this.#peers
          .get(other)
          .unary(steward.StewardService.describeMember, {}, options)
          .catch(() => undefined),
      ),
    );
    const silent = others.filter((_, at) => !answers[at]).map((other) => `"${other.name}"`);
    const turn = turnOf(
      await this.describe(member),
      answers.flatMap((answer) => answer ?? []),
    );
    this.hindrance = turn === 'too few answer' ? mustCompare(silent) : undefined;
    return turn === 'starts';
  }

  /** Those of the members, if they have the log. */
  #urls(): string[] {
    const { kind, access } = readHome(this.#directory.path);
    return (kind === 'own' && access?.endpoints) || [];
  }
}

function mustCompare(silent: readonly string[]): ColonnadeError {
  const whose = silent.length > 0 ? `that of node ${listOf(silent)}` : 'the others';
  const message = `its member of etcd may be an old copy, so it waits to compare it with ${whose}`;
  return new ColonnadeError('53000', message, {
    hint:
      'Start what is down. If it is gone for good, and no disk was put back, run this on each node that waits: ' +
      'colonnade promote DIR --accept-loss',
  });
}
