import { afterAll, beforeAll, expect } from 'vitest';
import { eventually, nodeFolder } from '../support/nodes.ts';
import { colonnadeServer, type Reached, statusOf, subscribe } from './servers.ts';

/** SQL for a value that PostgreSQL stores apart from its row. */
export const large = (seed: number | string) =>
  `(SELECT string_agg(md5(n::text || ${seed}), '') FROM generate_series(1, 500) n)`;

/** A server for all the tests of a file. */
export function sharedSubscriber() {
  const folder = nodeFolder();
  const subscriber = {} as Awaited<ReturnType<typeof colonnadeServer>>;
  beforeAll(async () => void Object.assign(subscriber, await colonnadeServer(folder, 'subscriber')));
  afterAll(async () => {
    await subscriber.stop?.();
    await folder.remove();
  });
  return { subscriber, ...subscriptionsAt(() => subscriber) };
}

export function subscriptionsAt(subscriber: () => Reached) {
  const stops = (name: string, cause: RegExp) =>
    eventually(async () => expect(await statusOf(subscriber(), name)).toMatch(cause));
  return {
    stops,
    streams: (name: string) => stops(name, /^streaming\|∅\|∅$/),
    /** A table, a publication and a subscription, all of one name. */
    async pair(publisher: Reached, name: string, columns: string, { local = columns, options = '', rows = '' } = {}) {
      await publisher.run(
        `CREATE TABLE ${name} (${columns})`,
        `CREATE PUBLICATION ${name} FOR TABLE ${name} ${options}`,
      );
      if (rows) await publisher.run(`INSERT INTO ${name} ${rows}`);
      await subscriber().run(`CREATE TABLE ${name} (${local})`);
      await subscribe(subscriber(), publisher, name);
    },
    /** The subscription gets them all at once. */
    async whileDisabled(name: string, work: () => Promise<unknown>) {
      await subscriber().run(`ALTER SUBSCRIPTION ${name} DISABLE`);
      await work();
      await subscriber().run(`ALTER SUBSCRIPTION ${name} ENABLE`);
    },
  };
}
