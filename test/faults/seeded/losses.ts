// Times how soon each kind of work goes on after the loss of a machine.
import { connect, type Database } from '@colonnade/client';
import { lines, script } from '../../support/sql.ts';
import { cutOff } from './faults.ts';
import type { Host, Machines, NodeMachine } from './machines.ts';

const LOCKS = {
  'FOR UPDATE': 'SELECT n FROM locked_rows FOR UPDATE',
  'LOCK TABLE': 'LOCK TABLE locked_table',
  'an advisory lock': 'SELECT pg_advisory_xact_lock(1)',
};

export class Losses {
  readonly #machines: Machines;
  readonly #clients: Host;
  readonly #db: Database;
  #writes = 0;

  private constructor(machines: Machines, clients: Host, db: Database) {
    this.#machines = machines;
    this.#clients = clients;
    this.#db = db;
  }

  static async open(machines: Machines, clients: Host, db: Database) {
    await script(
      db,
      'CREATE TABLE probes (n int); CREATE TABLE locked_rows AS SELECT 1 AS n; CREATE TABLE locked_table (n int)',
    );
    return new Losses(machines, clients, db);
  }

  /** The machine falls silent, as when it loses power, while a client of it holds locks. All that is timed begins then. */
  async time(victim: NodeMachine) {
    const others = this.#machines.nodes.filter((machine) => machine !== victim);
    const doomed = await connect({ url: victim.url, hosts: [victim, ...others].map(({ address }) => address) });
    await script(await doomed.session(), `BEGIN; ${Object.values(LOCKS).join('; ')}`);
    const work = {
      // It reads every shard.
      'an insert': () =>
        this.#db.execute(`INSERT INTO probes SELECT ${++this.#writes} FROM receipts HAVING sum(id) > 0`),
      'a client of that machine': () => doomed.query('SELECT sum(id) FROM receipts'),
      ...Object.fromEntries(
        Object.entries(LOCKS).map(([name, sql]) => [name, () => this.#db.transaction((own) => own.execute(sql))]),
      ),
    };
    const cut = cutOff(victim, [...others, this.#clients], false);
    cut.strike();
    const lostAt = performance.now();
    await victim.kill();
    const timed = Object.entries(work).map(([name, run]) =>
      run().then(() => [name, performance.now() - lostAt] as const),
    );
    const resumedMs = Object.fromEntries(await Promise.all(timed));
    await doomed.close();
    cut.release?.();
    await victim.start();
    return resumedMs;
  }

  async checkWrites() {
    const [found] = await lines(this.#db, 'SELECT count(*), count(DISTINCT n) FROM probes');
    if (found !== `${this.#writes}|${this.#writes}`)
      throw new Error(`${this.#writes} probes were written, not ${found}`);
  }
}
