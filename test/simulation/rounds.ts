// Each round does one kind of harm to one node, amid crashes and a bad network, and ends when the cluster has recovered.
import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { NodeDirectory } from '../../packages/server/src/directory/node-directory.ts';
import { below, oneIn, pick } from './chance.ts';
import { Violation } from './clients.ts';
import { setTimeout as sleep } from './clock.ts';
import { imageOf, memoryFiles, putBack, reboot, troubles } from './disk.ts';
import type { Machine } from './machine.ts';
import { network } from './network.ts';
import type { World } from './world.ts';

type Round = (world: World, victim: Machine) => Promise<void>;

const isLone = (world: World) => world.machines.length === 1;

async function crash(world: World, machine: Machine) {
  if (!machine.process) return;
  const how = pick(['stop', 'kill', 'kill', 'reboot'] as const);
  world.fault(`${how} ${machine.name}`);
  await (how === 'stop' ? machine.stop() : machine.kill());
  if (how === 'reboot') reboot(machine.folder);
}

async function crashSome(world: World, also?: Machine) {
  const all = oneIn(3);
  await Promise.all(
    world.machines.filter((machine) => all || machine === also || oneIn(4)).map((machine) => crash(world, machine)),
  );
}

/** Something that may go on beside any other fault, and that leaves the nodes with different logs. */
async function disturb(world: World, spared: Machine) {
  const other = pick(world.machines);
  const kind = other === spared ? 'none' : pick(['none', 'crash', 'crash', 'cut', 'storm']);
  if (kind === 'crash') await crash(world, other);
  if (kind === 'cut') network.cutOff.add(other.process!.self.address);
  if (kind === 'storm') network.stormy = true;
  if (kind === 'cut' || kind === 'storm') world.fault(`${kind} ${other.name}`);
  await world.work();
}

const crashes: Round = async (world, victim) => {
  await disturb(world, victim);
  await crashSome(world, victim);
  await world.work();
  await world.recover();
};

const partition: Round = async (world, victim) => {
  world.fault(`cut ${victim.name}`);
  network.cutOff.add(victim.process!.self.address);
  await disturb(world, victim);
  await sleep(pick([0, 1000, 2500]));
  await world.work();
  await world.recover();
};

/** A frame's header and its page. The file's own header gives the page size too, but an earlier fault may have hit that. */
const FRAME_BYTES = 24 + 4096;

/** SQLite draws a write-ahead log's salts itself, so they and the checksums must decide nothing. */
function unsalted(path: string, bytes: Buffer) {
  if (!path.endsWith('-wal')) return bytes;
  const plain = Buffer.from(bytes);
  plain.subarray(16, 32).fill(1);
  for (let at = 32; at < plain.length; at += FRAME_BYTES) plain.subarray(at + 8, at + 24).fill(1);
  return plain;
}

/** All of them write in place, as a disk's faults do. */
const HARMS: Record<string, (path: string, bytes: Buffer) => void> = {
  'flip a bit in'(path, bytes) {
    // Most of a database is empty room, and the end of its write-ahead log is the last commit.
    const from = oneIn(3) ? Math.max(0, bytes.length - 9000) : 0;
    let at = from + below(bytes.length - from);
    const plain = unsalted(path, bytes);
    for (let tries = 0; tries < 20 && plain[at] === 0; tries++) at = from + below(bytes.length - from);
    writeFileSync(path, bytes.with(at, bytes[at]! ^ (1 << below(8))), { flag: 'r+' });
  },
  'lose the tail of': (path, bytes) =>
    truncateSync(path, Math.max(0, bytes.length - 1 - below(pick([100, 20_000, 200_000])))),
  'tear the tail of': (path, bytes) =>
    writeFileSync(path, Buffer.from(bytes).fill(pick([0, 0xff]), Math.max(0, bytes.length - 1 - below(9000))), {
      flag: 'r+',
    }),
  delete: (path) => rmSync(path),
};

/** Gives the file that it harmed. A lone node has the only copy of its segments, so those are spared. */
function harm(world: World, { folder }: Machine, wanted: RegExp) {
  const names = [...imageOf(folder)].flatMap(([name, bytes]) => (bytes.length > 0 ? name : []));
  const paths = [
    ...names.filter((name) => !(isLone(world) && name.startsWith('segments'))).map((name) => join(folder, name)),
    ...memoryFiles(folder),
  ];
  const path = pick(
    paths.filter((some) => wanted.test(some)).flatMap((some) => Array(/sqlite/.test(some) ? 4 : 1).fill(some)),
  );
  const what = pick(['flip a bit in', 'flip a bit in', ...Object.keys(HARMS)]);
  const bytes = readFileSync(path);
  // With the checksum in the trace, a replay shows any difference in the files, and not only one that happens to matter.
  world.fault(`${what} ${path} (${crc32(unsalted(path, bytes))})`);
  HARMS[what]!(path, bytes);
  return path;
}

/** No other node has these, nor can any tell a damaged format number from a later release's. */
function mayStop(world: World, path: string, { message }: Error) {
  if (/(node|settings)\.json$/.test(path)) return true;
  return message.includes(basename(path).replace(/-wal$/, '')) && (isLone(world) || /format version/.test(message));
}

const damageAtRest: Round = async (world, victim) => {
  await disturb(world, victim);
  await crashSome(world, victim);
  const sound = imageOf(victim.folder);
  const path = harm(world, victim, /./);
  if (/(node|settings)\.json$/.test(path)) {
    // It starts elsewhere, or not at all, until the operator mends the file.
    await world.start(victim);
    await world.work();
    await victim.kill();
    writeFileSync(path, sound.get(basename(path))!);
  }
  await world.startAll((machine, error) => {
    if (machine !== victim || !mayStop(world, path, error))
      throw new Violation(`a node did not start: ${error.message}`);
    putBack(victim.folder, sound);
  });
  await world.recover({ check: true });
};

const damageInUse: Round = async (world, victim) => {
  await disturb(world, victim);
  const path = harm(world, victim, /commit-log|memory/);
  await world.work();
  await world.recover({ check: true });
  if (!existsSync(path) && /sqlite$/.test(path)) throw new Violation(`${path} was not written anew`);
  await crashSome(world, victim);
  await world.recover();
};

const oldSnapshot: Round = async (world, victim) => {
  const snapshot = imageOf(victim.folder);
  await disturb(world, victim);
  if (oneIn(3)) await world.recover();
  await world.work();
  await crashSome(world, victim);
  world.fault(`put back a snapshot of ${victim.name}`);
  putBack(victim.folder, snapshot);
  await world.recover();
};

/** The copy may become the node, if the original is out of the way. Never may both be. */
const duplicate: Round = async (world, victim) => {
  if (oneIn(2)) await crash(world, victim);
  const { machine: copy, port } = world.newMachine(victim.name);
  putBack(copy.folder, imageOf(victim.folder));
  new NodeDirectory(copy.folder).changeSettings({ port: `${port}` });
  world.copies = [copy];
  if (!oneIn(3)) await world.recover();
  if (oneIn(3)) await crash(world, victim);
  else if (victim.process && oneIn(2)) network.cutOff.add(victim.process.self.address);
  world.fault(`start a copy of ${victim.name}`);
  await world.start(copy);
  await world.work(3);
  network.cutOff.clear();
  await world.start(victim);
  await world.work(3);
  let directory: string | undefined;
  await world.until('the node or its copy is admitted', async () => {
    const pair = [victim, copy];
    for (const machine of pair) await world.start(machine);
    const states = await Promise.all(pair.map(({ process }) => process && world.clients.read(process)));
    directory = states.find(Boolean)?.incarnations.get(victim.name)?.directory;
    return directory && pair.some(({ folder, process }) => basename(folder) === directory && process);
  });
  const [winner, loser] = directory === basename(copy.folder) ? [copy, victim] : [victim, copy];
  await loser.stop();
  world.machines = world.machines.map((machine) => (machine === victim ? winner : machine));
  world.copies = [];
  await world.recover();
};

const badDisk: Round = async (world, victim) => {
  const trouble = pick(['full', 'full', 'failing'] as const);
  world.fault(`the disk of ${victim.name} is ${trouble}`);
  // The rows of a write that is under way may be on their disks already.
  const working = world.work(3);
  await sleep(below(30));
  troubles.set(victim.folder, trouble);
  await working;
  await disturb(world, victim);
  if (oneIn(4)) await crash(world, victim);
  await world.recover();
};

/** It may be cut short, or refused. Then it is run again, as its operator would. */
const promotion: Round = async (world, victim) => {
  await disturb(world, victim);
  world.fault(`promote ${victim.name}`);
  const promote = () => victim.process!.embedded!.promote({ lost: [], acceptLoss: false }).catch(() => undefined);
  const first = promote();
  await sleep(below(20));
  if (oneIn(3)) await crashSome(world);
  await world.work();
  const done = await first;
  Object.assign(network, { cutOff: new Set(), stormy: false });
  await world.startAll();
  if (!done) await world.until('the promotion succeeds', promote);
  await world.recover();
};

/** The last round of a world: the leader is declared lost while it still runs, and its clients still ask it. */
export async function loseLeader(world: World) {
  const old = world.leader!;
  const next = pick(world.machines.filter((machine) => machine !== old));
  world.fault(`declare ${old.name} lost`);
  network.cutOff.add(old.process!.self.address);
  await world.work();
  world.machines = world.machines.filter((machine) => machine !== old);
  world.copies = [old];
  await next.process!.embedded!.promote({ lost: [old.name], acceptLoss: false });
  await world.work(3);
  network.cutOff.clear();
  await world.work(3);
  await world.until('reads are answered', () => world.clients.read(next.process!));
}

export async function playRound(world: World) {
  const forAny = [crashes, damageAtRest, damageAtRest, damageAtRest, damageInUse, badDisk];
  const round = pick(isLone(world) ? forAny : [...forAny, partition, oldSnapshot, oldSnapshot, duplicate, promotion]);
  // Trimming makes checkpoints, which nodes that are behind then need.
  if (oneIn(3)) void world.leader?.process?.leadership.current?.trim({ entries: 1, bytes: Infinity }).catch(() => {});
  await world.work();
  await round(world, pick([world.leader ?? pick(world.machines), pick(world.machines)]));
}
