// Runs in the clients' namespace: starts a cluster, gives it work, does it harm, and writes down what was seen.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@colonnade/client';
import { type Random, randomNumbers } from '../../support/random.ts';
import { startTransfers, type Transfers } from '../../support/transfers.ts';
import { HARMS_FILES } from './disk-faults.ts';
import { Failover, mayCoincide } from './failover.ts';
import { cutOff, drawFault, type Fault, pick } from './faults.ts';
import { type Leaders, watchLeaders } from './leaders.ts';
import { Losses } from './losses.ts';
import { type Machines, startMachines } from './machines.ts';
import type { DriverOptions, Observations, Round } from './run.ts';

const RECOVERY_MS = 60_000;
/** Clients that never paused would leave a small machine no time to restart a node. */
const PAUSE_MS = 800;
/** Within every time limit; past the leader's lease; past an election; past the pings that find a node gone. */
const HOLDS_MS = [200, 200, 200, 200, 200, 500, 500, 500, 500, 1500, 1500, 1500, 2500, 2500, 5000, 5000, 5000, 11_000];

interface Scene {
  machines: Machines;
  leaders: Leaders;
  transfers: Transfers;
  random: Random;
  failover: Failover | undefined;
  losses: Losses | undefined;
}

async function moreTransfers(transfers: Transfers, count: number, limitMs: number) {
  const [goal, deadline] = [transfers.acknowledged() + count, performance.now() + limitMs];
  while (transfers.acknowledged() < goal && performance.now() < deadline) await sleep(20);
  return transfers.acknowledged() >= goal;
}

async function recover({ transfers }: Scene) {
  if (await moreTransfers(transfers, 4, RECOVERY_MS)) return;
  throw new Error(`the cluster did not recover: ${JSON.stringify(transfers.history.errors.slice(-5), null, 2)}`);
}

function drawFaults({ machines, leaders, random, failover }: Scene, most: number) {
  const faults: Fault[] = failover?.isAway ? [failover.moveBack()] : [];
  const isFree = (machine: unknown) => !faults.some(({ victim }) => victim === machine);
  const choice = { machines, leader: leaders.current(), random, isFree };
  // A move or a rotation is there to be interrupted.
  const wanted = random(3) === 0 ? 2 : 1;
  while (faults.length < Math.min(most, faults.some(({ victim }) => !victim) ? 2 : wanted)) {
    const fault = failover && random(4) === 0 ? failover.drawFault(choice) : drawFault(choice);
    const all = [fault, ...faults];
    if (all.filter(({ kind }) => HARMS_FILES.includes(kind)).length < 2 && mayCoincide(all)) faults.push(fault);
  }
  return faults.sort((a, b) => Number(!!a.victim) - Number(!!b.victim));
}

async function playRound(scene: Scene, most: number): Promise<Round> {
  const { machines, leaders, transfers, random } = scene;
  const faults = drawFaults(scene, most);
  const holdMs = HOLDS_MS[random(HOLDS_MS.length)]!;
  const description = faults
    .map((fault) => fault.description + (fault.victim === leaders.current() ? ' (the leader)' : ''))
    .join(', and ');
  const startedAt = performance.now();
  for (const fault of faults) await fault.strike();
  // A fault that the cluster has got over has nothing more to show.
  await moreTransfers(transfers, 10, holdMs);
  for (const fault of faults) await fault.release?.();
  const [kills, others] = [true, false].map((wanted) => faults.filter(({ kind }) => (kind === 'kill') === wanted));
  await Promise.all(kills!.map((fault) => fault.mend?.()));
  await Promise.all(others!.map(({ mend }) => mend && onceWell(mend)));
  await scene.failover?.awaitWhole();
  await recover(scene);
  for (const { pid } of [...machines.nodes, ...machines.members]) process.kill(pid(), 0);
  return { description, kinds: faults.map(({ kind }) => kind), startedAt, endedAt: performance.now() };
}

/** Connections that a partition has stalled take a while to notice that it is over. */
async function onceWell<T>(work: () => Promise<T>) {
  for (const deadline = performance.now() + RECOVERY_MS; ; await sleep(200)) {
    try {
      return await work();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

/** The leader is declared lost while it still runs, and its clients still ask it. Then it hears from the others again. */
async function loseLeader(scene: Scene): Promise<Round> {
  const { nodes, dataNodes } = scene.machines;
  const [old, startedAt] = [scene.leaders.current(), performance.now()];
  const next = dataNodes.find((machine) => machine !== old)!;
  const cut = cutOff(
    old,
    nodes.filter((machine) => machine !== old),
    false,
  );
  cut.strike();
  await next.colonnade('promote', next.dir, '--lost', old.name);
  await recover(scene);
  cut.release?.();
  await recover(scene);
  return {
    description: `declare ${old.name} (the leader) lost`,
    kinds: ['promote'],
    startedAt,
    endedAt: performance.now(),
  };
}

/** The time is taken only here, where no other fault adds to it. */
async function loseMachine(scene: Scene, losses: Losses, turn: number): Promise<Round> {
  const [leader, startedAt] = [scene.leaders.current(), performance.now()];
  const victim = turn % 2 === 0 ? leader : pick(scene.random, scene.machines.dataNodes);
  const resumedMs = await losses.time(victim);
  await scene.failover?.awaitWhole();
  await recover(scene);
  const which = victim.name + (victim === leader ? ' (the leader)' : '');
  const times = Object.entries(resumedMs).map(([what, ms]) => `${what} ${(ms / 1000).toFixed(1)} s`);
  const description = `lose the machine of ${which}: ${times.join(', ')}`;
  return { description, kinds: ['kill'], startedAt, endedAt: performance.now(), resumedMs };
}

async function nextRound(scene: Scene, left: number, onlyLosses: boolean): Promise<Round> {
  const { failover, losses, random } = scene;
  if (left === 0) return loseLeader(scene);
  return losses && !failover?.isAway && (onlyLosses || random(12) === 0)
    ? loseMachine(scene, losses, left)
    : playRound(scene, left);
}

async function drive({ mode, losses: onlyLosses, clients, hosts, root, faults, seed }: DriverOptions) {
  const machines = await startMachines(hosts, root, mode);
  process.on('exit', machines.keepLogs);
  const databases = await Promise.all(machines.nodes.toReversed().map(({ url }) => connect(url)));
  const random = randomNumbers(seed);
  const failover = mode === 'failover' ? new Failover(databases[0]!, random) : undefined;
  await failover?.awaitWhole();
  const losses = failover && (await Losses.open(machines, clients, databases[0]!));
  const transfers = await startTransfers({ databases, writersEach: 1, seed, pauseMs: PAUSE_MS });
  const scene = { machines, leaders: watchLeaders(machines.dataNodes), transfers, random, failover, losses };
  await recover(scene);
  const rounds: Round[] = [];
  const losesLeader = mode === 'embedded';
  for (let done = 0; done < faults; ) {
    const left = faults - done - Number(losesLeader);
    const round = await nextRound(scene, left, onlyLosses);
    rounds.push(round);
    done += round.kinds.length;
    const [at, seconds] = [round.startedAt, round.endedAt - round.startedAt].map((ms) => (ms / 1000).toFixed(1));
    console.log(`${done}/${faults} at ${at} s: ${round.description}; over in ${seconds} s`);
  }
  await losses?.checkWrites();
  const history = await onceWell(transfers.finish);
  const observations: Observations = { history, leaders: scene.leaders.answers, rounds };
  await scene.leaders.stop();
  writeFileSync(join(root, 'observations.json'), JSON.stringify(observations));
  await machines.stop();
}

await drive(JSON.parse(process.argv[2]!));
// Whoever made the namespaces ends what still runs in them.
process.exit(0);
