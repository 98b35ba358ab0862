import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterState } from '@colonnade/catalog';
import { Subscriber, type SubscriberContext } from './subscriber.ts';

const WATCH_MS = 100;

/** Keeps a subscriber running for each enabled subscription. It runs on the leader, and gives a function that stops it. */
export function startSubscribers(context: SubscriberContext): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const running = new Map<number, Subscriber>();
  const stopAll = async (which: (subscriber: Subscriber) => boolean): Promise<void> => {
    const stopped = [...running.values()].filter(which);
    for (const { subscription } of stopped) running.delete(subscription.id);
    await Promise.all(stopped.map((subscriber) => subscriber.stop()));
  };
  const follow = async (state: ClusterState): Promise<void> => {
    await stopAll(({ subscription: { id, revision } }) => state.subscriptions.get(id)?.revision !== revision);
    for (const subscription of state.subscriptions.values()) {
      if (subscription.enabled && !running.has(subscription.id))
        running.set(subscription.id, new Subscriber(context, subscription));
    }
    for (const subscriber of running.values()) subscriber.report(state);
  };
  const watch = async (): Promise<void> => {
    while (await sleep(WATCH_MS, true, { signal }).catch(() => false)) {
      // A leader that cannot read its own log is about to step down, which ends this.
      const state = await context.services.transactions.log.head(signal).catch(() => undefined);
      if (state) await follow(state);
    }
    await stopAll(() => true);
  };
  const watching = watch();
  return () => {
    controller.abort();
    return watching;
  };
}
