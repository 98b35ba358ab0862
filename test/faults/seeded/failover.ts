// The faults of a cluster that runs its own etcd.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@colonnade/client';
import { etcdPidOf } from '../../support/etcd.ts';
import { kill } from '../../support/nodes.ts';
import type { Random } from '../../support/random.ts';
import { type Choice, type Fault, pick } from './faults.ts';
import type { NodeMachine } from './machines.ts';

const RECOVERY_MS = 90_000;
/** The next fault strikes at some moment within so long of a move's or a rotation's start. */
const HEAD_START_MS = 1500;

/** A copy of a node from before a rotation is locked out, as it should be. */
export function mayCoincide(faults: Fault[]) {
  const count = (...kinds: string[]) => faults.filter(({ kind }) => kinds.includes(kind)).length;
  return count('move') < 2 && (count('rotate') === 0 || count('rotate', 'snapshot', 'duplicate') < 2);
}

export class Failover {
  /** The log is not in the nodes' own etcd. */
  isAway = false;
  readonly #db: Database;
  readonly #random: Random;

  constructor(db: Database, random: Random) {
    this.#db = db;
    this.#random = random;
  }

  drawFault({ machines, isFree }: Choice): Fault {
    const victim = pick(this.#random, machines.dataNodes.filter(isFree));
    return pick(this.#random, [
      () => this.#move('the embedded back end', false),
      () => this.#move("the user's etcd", true, machines.etcdUrls),
      () => this.#rotate('secret'),
      () => this.#rotate('ca'),
      () => killMember(victim),
      () => wipeMember(victim),
    ])();
  }

  moveBack(): Fault {
    return this.#move("the nodes' own etcd", true);
  }

  /** Until the leader has finished its work and every member is up, another fault could be one too many. */
  async awaitWhole() {
    const { admin } = this.#db;
    for (const deadline = performance.now() + RECOVERY_MS; ; await sleep(200)) {
      const found = await Promise.all([admin.describeFailover(), admin.describeRotation()]).catch(String);
      if (typeof found !== 'string') {
        const [{ log, wanted, progress, members }, { phase }] = found;
        if (log === wanted && progress === undefined && members.every(({ up }) => up) && phase === 'done') return;
      }
      if (performance.now() > deadline) throw new Error(`the cluster is not whole: ${JSON.stringify(found)}`);
    }
  }

  #move(place: string, on: boolean, endpoints?: string[]): Fault {
    return this.#asked('move', `move the log to ${place}`, () => {
      this.isAway = !on || endpoints !== undefined;
      return this.#db.admin.setFailover(on, { etcd: endpoints && { endpoints } });
    });
  }

  #rotate(of: 'secret' | 'ca'): Fault {
    return this.#asked('rotate', `rotate the ${of}`, () => this.#db.admin.startRotation(of));
  }

  #asked(kind: Fault['kind'], description: string, ask: () => Promise<unknown>): Fault {
    const headStartMs = this.#random(HEAD_START_MS);
    return { kind, description, strike: () => ask().then(() => sleep(headStartMs)) };
  }
}

function killMember(victim: NodeMachine): Fault {
  const strike = () => kill(...[etcdPidOf(victim.pid()) ?? []].flat());
  return { kind: 'kill', victim, description: `kill the etcd of ${victim.name}`, strike };
}

function wipeMember(victim: NodeMachine): Fault {
  return {
    kind: 'damage',
    victim,
    description: `kill ${victim.name}, and delete the data of its etcd`,
    async strike() {
      await victim.kill();
      rmSync(join(victim.dir, 'etcd/data'), { recursive: true, force: true, maxRetries: 3 });
    },
    mend: victim.start,
  };
}
