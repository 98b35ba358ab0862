// The faults, each of which is drawn by random numbers alone, but for who happens to be the leader.
import type { Random } from '../../support/random.ts';
import { DISK_FAULTS } from './disk-faults.ts';
import type { Host, Machine, Machines, NodeMachine } from './machines.ts';

export interface Fault {
  kind:
    | 'kill'
    | 'pause'
    | 'partition'
    | 'promote'
    | 'flip'
    | 'damage'
    | 'snapshot'
    | 'duplicate'
    | 'full'
    | 'move'
    | 'rotate';
  /** A move or a rotation has none. */
  victim?: Machine;
  description: string;
  strike(): unknown;
  /** Ends a pause or a partition, so that processes can then be started. */
  release?(): unknown;
  mend?(): Promise<unknown>;
}

export interface Choice {
  machines: Machines;
  leader: NodeMachine;
  random: Random;
  /** Those that have no fault yet. */
  isFree(machine: Machine): boolean;
}

export const pick = <T>(random: Random, options: T[]) => options[random(options.length)]!;

export function drawFault(choice: Choice): Fault {
  const { machines, leader, random, isFree } = choice;
  const { nodes, dataNodes, members } = machines;
  const anyone = pick(random, [leader, leader, ...nodes, ...members].filter(isFree));
  const holder = pick(random, dataNodes.filter(isFree));
  const makers = [kill, kill, kill, pause, pause, partition, partition, partition].map(
    (make) => () => make(anyone, choice),
  );
  const promotions = machines.mode === 'embedded' ? [() => promote(holder)] : [];
  const onDisk = () => pick(random, DISK_FAULTS)(isFree(leader) && random(2) === 0 ? leader : holder, choice);
  return pick(random, [...makers, onDisk, onDisk, onDisk, onDisk, ...promotions])();
}

function kill(victim: Machine): Fault {
  return { kind: 'kill', victim, description: `kill ${victim.name}`, strike: victim.kill, mend: victim.start };
}

function pause(victim: Machine): Fault {
  const signal = (name: string) => () => process.kill(victim.pid(), name);
  return {
    kind: 'pause',
    victim,
    description: `pause ${victim.name}`,
    strike: signal('SIGSTOP'),
    release: signal('SIGCONT'),
  };
}

/** The clients are never cut off, so whatever a lone node believes is put to the test. */
function partition(victim: Machine, { machines: { nodes, members }, random }: Choice): Fault {
  const others = [...nodes, ...members].filter((machine) => machine !== victim);
  const groups = [others, others, [pick(random, others)], nodes, members].map((group) =>
    group.filter((machine) => machine !== victim),
  );
  const from = pick(
    random,
    groups.filter((group) => group.length > 0),
  );
  return cutOff(victim, from, random(4) === 0);
}

export function cutOff(victim: Machine, from: Host[], onlyIncoming: boolean): Fault {
  const drop = (hook: string, side: string) =>
    `chain ${hook} { type filter hook ${hook} priority -10; ip ${side} { ${from.map(({ address }) => address)} } drop; }\n`;
  const chains = drop('input', 'saddr') + (onlyIncoming ? '' : drop('output', 'daddr'));
  return {
    kind: 'partition',
    victim,
    description: `${onlyIncoming ? 'deafen' : 'cut off'} ${victim.name} ${onlyIncoming ? 'to' : 'from'} ${from.map(({ name }) => name)}`,
    strike: () => victim.nft(`table inet cut {\n${chains}}\n`),
    release: () => victim.nft('delete table inet cut\n'),
  };
}

/** It may be refused while another fault lasts. Then it is run again, as its operator would. */
function promote(victim: NodeMachine): Fault {
  const run = () => victim.colonnade('promote', victim.dir);
  let first: Promise<boolean>;
  return {
    kind: 'promote',
    victim,
    description: `promote ${victim.name}`,
    strike() {
      first = run().then(
        () => true,
        () => false,
      );
    },
    mend: async () => (await first) || run(),
  };
}
