// The faults of a data node's disk.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { etcdPidOf } from '../../support/etcd.ts';
import type { Choice, Fault } from './faults.ts';
import type { NodeMachine } from './machines.ts';

export const DISK_FAULTS = [flip, damage, damage, snapshot, duplicate, fill];
/** Two of these at once could ruin both copies of something. */
export const HARMS_FILES = ['flip', 'damage', 'snapshot'];

const DAMAGEABLE = ['commit-log.sqlite', 'segments/store.sqlite'].flatMap((name) => [
  name,
  `${name}-wal`,
  `${name}-wal`,
]);
/** Where SQLite keeps the number of our format, which is then refused as a later release's. */
const FORMAT_BYTES = 64;

/** The next fault may be in the other copy. */
const repair = ({ machines: { coordinator } }: Choice) =>
  coordinator.colonnade('check', '--repair', '--dir', coordinator.dir);

/** A fault that ends with the node's start, which is done once however often the repair has to be tried. */
function restarting(victim: NodeMachine, choice: Choice, before = async () => {}) {
  let started: Promise<unknown> | undefined;
  return async () => {
    started ??= before().then(victim.start);
    await started;
    await repair(choice);
  };
}

function damage(victim: NodeMachine, choice: Choice): Fault {
  const { random } = choice;
  const names = [...DAMAGEABLE, 'commit-log.mark', 'known-nodes.json', 'incarnations.json'].filter((name) =>
    existsSync(join(victim.dir, name)),
  );
  const [name, how, back, bit] = [
    names[random(names.length)]!,
    random(3),
    random(random(2) ? 9000 : 1e9),
    1 << random(8),
  ];
  return {
    kind: 'damage',
    victim,
    description: `kill ${victim.name}, and ${['flip a bit in', 'lose the tail of', 'tear the tail of'][how]} its ${name}`,
    async strike() {
      await victim.kill();
      const path = join(victim.dir, name);
      // The log may have moved meanwhile.
      const { size } = statSync(path, { throwIfNoEntry: false }) ?? { size: 0 };
      if (size <= FORMAT_BYTES) return;
      const at = size - 1 - (back % (size - FORMAT_BYTES));
      if (how === 0) return flipInFile(path, at, bit);
      truncateSync(path, at);
      if (how === 2) truncateSync(path, size);
    },
    mend: restarting(victim, choice),
  };
}

function copyAtOneMoment(victim: NodeMachine, to: string) {
  process.kill(victim.pid(), 'SIGSTOP');
  const member = etcdPidOf(victim.pid());
  if (member) process.kill(member, 'SIGSTOP');
  // A thread that was writing or removing a file may still finish that.
  while (spawnSync('cp', ['-a', victim.dir, to]).status !== 0) rmSync(to, { recursive: true, force: true });
  if (member) process.kill(member, 'SIGCONT');
  process.kill(victim.pid(), 'SIGCONT');
}

function snapshot(victim: NodeMachine, choice: Choice): Fault {
  const copy = `${victim.dir}.snapshot`;
  return {
    kind: 'snapshot',
    victim,
    description: `put back a snapshot of ${victim.name}`,
    strike: () => copyAtOneMoment(victim, copy),
    mend: restarting(victim, choice, async () => {
      await victim.kill();
      rmSync(victim.dir, { recursive: true });
      renameSync(copy, victim.dir);
    }),
  };
}

function duplicate(victim: NodeMachine): Fault {
  const copy = `${victim.dir}.copy`;
  return {
    kind: 'duplicate',
    victim,
    description: `start a copy of ${victim.name}`,
    async strike() {
      copyAtOneMoment(victim, copy);
      await victim.colonnade('set', 'port=50010', copy);
      const outcome = await victim.colonnade('start', copy).then(() => 'it started', String);
      if (!/is already running/.test(outcome)) throw new Error(`a copy of ${victim.name} was not refused: ${outcome}`);
      rmSync(copy, { recursive: true });
    },
  };
}

function fill(victim: NodeMachine): Fault {
  const filler = `${victim.dir}.filler`;
  return {
    kind: 'full',
    victim,
    description: `fill the disk of ${victim.name}`,
    strike() {
      const { bavail, bsize } = statfsSync(victim.dir);
      execFileSync('fallocate', ['-l', `${bavail * bsize - 2 ** 20}`, filler]);
      spawnSync('sh', ['-c', 'cat /dev/zero >> "$0"', filler]);
    },
    release: () => rmSync(filler),
  };
}

function flip(victim: NodeMachine, choice: Choice): Fault {
  const { random } = choice;
  const [which, where, bit] = [random(1e6), random(1e9), 1 << random(8)];
  const segments = join(victim.dir, 'segments');
  return {
    kind: 'flip',
    victim,
    description: `flip bits on ${victim.name}`,
    strike() {
      const files = readdirSync(join(segments, 'files')).filter((name) => name.endsWith('.arrow'));
      // The oldest are the receipts', which are never collected.
      flipInFile(
        join(segments, 'files', files.sort((a, b) => parseInt(a, 10) - parseInt(b, 10))[which % 2]!),
        where,
        bit,
      );
      flipInBlobs(join(segments, 'store.sqlite'), where, bit);
    },
    mend: () => repair(choice),
  };
}

function flipInFile(path: string, where: number, bit: number) {
  const [file, byte, position] = [openSync(path, 'r+'), Buffer.alloc(1), where % statSync(path).size];
  readSync(file, byte, 0, 1, position);
  writeSync(file, Buffer.of(byte[0]! ^ bit), 0, 1, position);
  closeSync(file);
}

/** In every small segment, since most are about to be compacted away. */
function flipInBlobs(path: string, where: number, bit: number) {
  const store = new Sqlite(path);
  store.function('flipped', (bytes: Buffer) =>
    bytes.map((byte, at) => (at === where % bytes.length ? byte ^ bit : byte)),
  );
  store.exec('UPDATE segments SET bytes = flipped(bytes)');
  store.close();
}
