import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ClusterState, decodeEntry, EMPTY_STATE, fold, type Proposal } from '@colonnade/catalog';
import { abortable, ColonnadeError, hasCode, type node, PeerUnreachable } from '@colonnade/protocol';
import { CheckpointReceiver } from './checkpoints.ts';
import { coalesce } from './coalesce.ts';
import type { CommitLog } from './commit-log.ts';

export interface KeeperConnection {
  follow(positions: AsyncIterable<node.LogPosition>): AsyncGenerator<node.LogEntries>;
  commit(proposal: node.Proposal): Promise<node.Committed>;
}

/** How long to ask again about a commit whose reply was lost. */
const OUTCOME_WAIT_MS = 5000;

/** The log as any node but the keeper sees it: a cache in memory, which fills from the keeper. */
export class RemoteLog implements CommitLog {
  readonly #keeper: KeeperConnection;
  readonly #refresh = coalesce(() => this.#follow());
  readonly #checkpoint = new CheckpointReceiver();
  #state: ClusterState = EMPTY_STATE;
  /** One lasting call serves every statement, since a message costs far less than a call. */
  #call: { readonly positions: PassThrough; readonly pages: AsyncGenerator<node.LogEntries> } | undefined;

  constructor(keeper: KeeperConnection) {
    this.#keeper = keeper;
  }

  head(signal?: AbortSignal): Promise<ClusterState> {
    return abortable(this.#refresh(), signal);
  }

  /** The keeper commits a transaction id once, so asking again is safe. */
  async commit(proposal: Proposal): Promise<number> {
    const request = { json: JSON.stringify(proposal) };
    let giveUpAt: number | undefined;
    for (;;) {
      try {
        return (await this.#keeper.commit(request)).version;
      } catch (error) {
        const unreachable = error instanceof PeerUnreachable;
        if (unreachable && error.code === '08006') giveUpAt ??= Date.now() + OUTCOME_WAIT_MS;
        // A keeper whose disk has failed, or whose log has been trimmed since, cannot say what became of an earlier attempt.
        if (giveUpAt === undefined || !(unreachable || hasCode(error, '58030', '72000'))) throw error;
        if (Date.now() > giveUpAt) {
          throw new ColonnadeError('08007', `the outcome of the commit is unknown: ${(error as Error).message}`, {
            hint: 'It happened wholly or not at all. Look before you repeat it.',
          });
        }
        await sleep(200);
      }
    }
  }

  close(): void {
    this.#call?.positions.end();
    this.#call = undefined;
  }

  async #follow(): Promise<ClusterState> {
    for (;;) {
      const { entries, head, checkpoint } = await this.#nextPage();
      if (head < this.#state.version) {
        throw new ColonnadeError('XX001', `the keeper's commit log has gone back to version ${head}`);
      }
      const parts = checkpoint && this.#checkpoint.add(checkpoint);
      if (parts) this.#state = fold(EMPTY_STATE, parts);
      this.#state = fold(this.#state, entries.map(decodeEntry));
      if (this.#state.version === head) return this.#state;
    }
  }

  async #nextPage(): Promise<node.LogEntries> {
    const reused = this.#call !== undefined;
    if (!this.#call) {
      const positions = new PassThrough({ objectMode: true });
      this.#call = { positions, pages: this.#keeper.follow(positions) };
    }
    this.#call.positions.write({ version: this.#state.version, checkpointPart: this.#checkpoint.nextPart });
    try {
      const { done, value } = await this.#call.pages.next();
      if (done) throw new ColonnadeError('08006', 'the keeper closed its commit log');
      return value;
    } catch (error) {
      this.close();
      // The call may have broken long ago, when the keeper restarted.
      if (reused) return this.#nextPage();
      throw error;
    }
  }
}
