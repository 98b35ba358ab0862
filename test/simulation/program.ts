// Plays one world after another, each from a seed of its own. It prints how that went as JSON.
import { hash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { pick, seed } from './chance.ts';
import { simulate, takeOverTimers } from './clock.ts';
import { takeOverTransactions } from './disk.ts';
import { loseLeader, playRound } from './rounds.ts';
import { World } from './world.ts';

const ROUNDS = 25;

async function play(world: World) {
  try {
    await world.found(pick([1, 2, 3, 3, 3, 4]));
    for (let round = 0; round < ROUNDS; round++) await playRound(world);
    if (world.machines.length > 2) await loseLeader(world);
    if (world.violation) throw world.violation;
  } finally {
    await world.close();
  }
}

const [wanted, first] = process.argv.slice(2).map(Number) as [number, number];
const outcome = { faults: 0, worlds: 0, digest: '', failure: undefined as unknown };
let world: World;
process.on('unhandledRejection', (error) => {
  world.violation ??= error;
});
takeOverTimers();
takeOverTransactions();
while (outcome.faults < wanted && !outcome.failure) {
  // Syncs cost nothing there.
  const root = mkdtempSync('/dev/shm/colonnade-simulation-');
  const number = first + outcome.worlds++;
  seed(number);
  world = new World(root);
  await simulate(() => play(world)).catch((error) => {
    outcome.failure = { seed: number, message: error.message, stack: error.stack, trace: world.trace.slice(-25) };
  });
  rmSync(root, { recursive: true });
  outcome.faults += world.faults;
  outcome.digest = hash('sha1', outcome.digest + world.trace.join());
}
console.log(JSON.stringify(outcome));
