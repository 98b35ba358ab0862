import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  type ClusterState,
  FIRST_ADMIN,
  OPERATIONS,
  type Progress,
  type ProgressAction,
  publicationsIn,
  type Subscription,
  type SubscriptionStatus,
} from '@colonnade/catalog';
import { applyChanges, Call, type CallServices, loginAs } from '@colonnade/coordinator';
import { type ColonnadeError, present, query, toColonnadeError } from '@colonnade/protocol';
import { loadParser } from '@colonnade/sql';
import { withTargets } from '../apply/targets.ts';
import { Definer } from '../mirror/definer.ts';
import { Doubts } from '../mirror/doubts.ts';
import { type Delivery, isPassing, type OpenPublisher } from './publisher.ts';
import { afterFailure, type Failure, whileSilent } from './status.ts';

const MAX_COMMITS = 2 ** 16;
const REPORT_MS = 1000;
/** A failure is tried again after this long, or after a few times what the attempt took, up to the longest. */
const RETRY_MS = 750;
const LONGEST_RETRY_MS = 30_000;
/** Losses to other transactions are tried again at once, and are not shown, for this long. */
const LOSING_MS = 5000;
/** The time for PostgreSQL to let go of the slot, before a mirror connects again. */
const RELEASE_MS = 50;

type Reached = Omit<Progress, 'status'>;

export interface SubscriberContext {
  readonly services: CallServices;
  readonly open: OpenPublisher;
  /** Is told of each new error. */
  readonly warn: (subscription: string, error: ColonnadeError) => void;
}

/** Applies the changes of one revision of a subscription, until it is stopped. */
export class Subscriber {
  readonly subscription: Subscription;
  readonly #context: SubscriberContext;
  readonly #controller = new AbortController();
  readonly #running: Promise<void>;
  readonly #doubts = new Doubts();
  #isMirror = false;
  #status: SubscriptionStatus | undefined;
  #reportedAt = 0;
  #heardAt = Date.now();
  #taking = false;
  #merge = false;
  #losingSince: number | undefined;
  /** Doubles with each delivery, and starts again after a failure: so all that comes before a conflict is applied. */
  #commits = 1;

  constructor(context: SubscriberContext, subscription: Subscription) {
    this.#context = context;
    this.subscription = subscription;
    this.#running = this.#run();
  }

  stop(): Promise<void> {
    this.#controller.abort();
    return this.#running;
  }

  /** Brings the log's status up to date, where no commit of rows has done so. */
  report(state: ClusterState): void {
    const { id, publisher } = this.subscription;
    this.#merge = mayMerge(state, this.subscription);
    if (!this.#status) return;
    const status = this.#taking ? this.#status : whileSilent(this.#status, publisher, this.#heardAt);
    const logged = state.progress.get(id)?.status;
    if (storedAlike(status, logged)) return;
    const news = status.state !== logged?.state;
    if (!news && Date.now() - Math.max(this.#reportedAt, status.behindSince ?? 0) < REPORT_MS) return;
    this.#reportedAt = Date.now();
    const action = this.#progress({ status });
    // One that is lost is made good by the next.
    this.#commitOnce(action).catch(() => {});
  }

  async #run(): Promise<void> {
    const { signal } = this.#controller;
    while (!signal.aborted) {
      const failure = await this.#follow().catch((error: unknown) => ({ error: toColonnadeError(error), tookMs: 0 }));
      if (signal.aborted) return;
      const narrowing = this.#commits > 1;
      this.#commits = 1;
      const { error } = failure;
      if (this.#isMirror && this.#doubts.learnFrom(error)) {
        await sleep(RELEASE_MS);
        continue;
      }
      if (narrowing || (error.code === '40001' && this.#losingFor() < LOSING_MS)) continue;
      this.#fail(failure);
      const pause = isPassing(error) ? RETRY_MS : Math.min(RETRY_MS + 4 * failure.tookMs, LONGEST_RETRY_MS);
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  }

  #losingFor(): number {
    this.#losingSince ??= performance.now();
    return performance.now() - this.#losingSince;
  }

  /** Only a failure ends it. The position is read from the log, since the last commit's outcome may be unknown. */
  async #follow(): Promise<Failure & { tookMs: number }> {
    const { services, open } = this.#context;
    const { signal } = this.#controller;
    await loadParser();
    const state = await services.transactions.log.head(signal);
    const progress = present(state.progress.get(this.subscription.id));
    this.#status ??= progress.status;
    this.#isMirror = progress.mirror !== undefined;
    if (progress.mirror?.tables.some(({ target, left }) => !left && !state.tables.has(target)))
      this.#doubts.stale = true;
    this.#merge = mayMerge(state, this.subscription);
    const publisher = await open(this.subscription.sealedConnection, signal);
    let applied: Reached = progress;
    let taken: Delivery | undefined;
    let startedAt = performance.now();
    try {
      const pace = () => ({ commits: this.#commits, merge: this.#merge });
      for await (const delivery of publisher.follow(this.subscription, progress, pace, this.#doubts)) {
        startedAt = performance.now();
        taken = delivery;
        this.#taking = true;
        applied = await this.#take(delivery, applied).finally(() => {
          this.#taking = false;
          this.#heardAt = Date.now();
        });
        taken = undefined;
      }
      throw new Error('a publisher ended its deliveries');
    } catch (error) {
      const position = taken?.changes && taken.culprit?.();
      return { error: toColonnadeError(error), position, tookMs: performance.now() - startedAt };
    } finally {
      await publisher.close();
    }
  }

  /** Commits the rows and the position together. */
  async #take(delivery: Delivery, { history, position, copies }: Reached): Promise<Reached> {
    const from = { position, copies };
    const { changes, pinnedBytes, firstCopy } = delivery;
    const old = present(this.#status);
    const behindSince = old.behindSince ?? Date.now();
    const reached = (): ProgressAction => {
      const { more, ...progress } = delivery.outcome();
      const status = { state: 'streaming' as const, pinnedBytes, behindSince: more ? behindSince : undefined };
      return { ...this.#progress({ ...progress, status }), from };
    };
    let action: ProgressAction;
    if (changes) {
      const stuck = old.state === 'stopped' || old.error?.code === '40001';
      const state = stuck ? old.state : firstCopy ? 'copying' : 'streaming';
      this.#status = { state, pinnedBytes, behindSince, error: stuck ? old.error : undefined };
      action = await this.#apply({ ...delivery, changes }, reached);
      this.#losingSince = undefined;
      this.#commits = Math.min(2 * this.#commits, MAX_COMMITS);
    } else {
      action = reached();
      // Nothing has been tried yet of what it stopped at, or has still to read.
      if (delivery.outcome().more)
        action = { ...action, progress: { ...action.progress, status: { ...old, pinnedBytes, behindSince } } };
      if (action.progress.position !== position || !storedAlike(action.progress.history, history))
        await this.#commitOnce(action);
    }
    this.#status = action.progress.status;
    return { ...from, ...action.progress };
  }

  async #apply(
    { changes, define }: Delivery & { changes: NonNullable<Delivery['changes']> },
    reached: () => ProgressAction,
  ): Promise<ProgressAction> {
    const { services } = this.#context;
    const { signal } = this.#controller;
    const state = await services.transactions.log.head(signal);
    // Only admins have subscriptions, and the first is the one whose login can never be taken away.
    const login = loginAs(present(state.roles.get(FIRST_ADMIN)));
    const database = present(state.databases.get(this.subscription.database)).name;
    const caller = { login, database, session: undefined, signal, keepsTime: true };
    const call = new Call(services, caller, query.Query.create(), `changes of subscription ${this.subscription.name}`);
    try {
      const context = await call.context();
      const apply = (): Promise<void> => applyChanges(context, withTargets(context, this.subscription, changes));
      await (define ? define(new Definer(context, services.features), apply) : apply());
      const action = reached();
      context.transaction.add([action]);
      await call.commit();
      return action;
    } finally {
      call.close();
    }
  }

  #progress(progress: ProgressAction['progress']): ProgressAction {
    return { kind: 'progress', subscription: this.subscription.id, revision: this.subscription.revision, progress };
  }

  async #commitOnce(action: ProgressAction): Promise<void> {
    const transaction = await this.#context.services.transactions.begin(this.#controller.signal);
    transaction.add([action]);
    await transaction.commit().finally(transaction.close);
  }

  #fail(failure: Failure): void {
    const old = this.#status;
    this.#status = afterFailure(old, failure, this.subscription.revision, this.#heardAt);
    if (this.#status.error?.message !== old?.error?.message) this.#context.warn(this.subscription.name, failure.error);
  }
}

/** As the log would store them. */
function storedAlike(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify([a])), JSON.parse(JSON.stringify([b])));
}

/** If this database publishes only some operations in its turn, each change must stay what it was. */
function mayMerge(state: ClusterState, { database }: Subscription): boolean {
  return publicationsIn(state, database).every(({ operations }) => operations.length === OPERATIONS.length);
}
