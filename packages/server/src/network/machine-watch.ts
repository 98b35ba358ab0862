// Pings must be patient, since a node may be busy. But a machine answers a new connection however busy its programs are,
// so one that does not is known to be gone much sooner.
import { connect, type Socket } from 'node:net';
import { isLoopback, type node, parseAddress } from '@colonnade/protocol';

const TICK_MS = 500;
/** These are counted in ticks, so that a pause of this process counts against no machine. */
const QUIET_TICKS = 2;
const SILENT_TICKS = 4;
/** What the network says in place of a machine. */
const NO_ANSWER = ['EHOSTUNREACH', 'ENETUNREACH', 'ETIMEDOUT'];

class Machine {
  readonly #address: string;
  readonly #knocks = new Set<Socket>();
  /** Where it last answered. Knocks go there, so that a slow name server is not taken for silence. */
  #ip: string | undefined;
  #ticks = 0;

  constructor(address: string) {
    this.#address = address;
  }

  /** Gives true once for each time that it falls silent. */
  tick(): boolean {
    if (++this.#ticks < QUIET_TICKS) return false;
    if (this.#ticks < QUIET_TICKS + SILENT_TICKS) {
      if (this.#ip !== undefined || this.#knocks.size === 0) this.#knock();
      return false;
    }
    const hadAnswered = this.#ip !== undefined;
    this.#ip = undefined;
    this.rest();
    return hadAnswered;
  }

  rest(): void {
    this.#ticks = 0;
    for (const socket of this.#knocks) socket.destroy();
    this.#knocks.clear();
  }

  #knock(): void {
    const { host, port } = parseAddress(this.#address);
    const socket = connect({ host: this.#ip ?? host, port }).unref();
    this.#knocks.add(socket);
    socket.once('connect', () => {
      this.#ip = socket.remoteAddress;
      // So neither end keeps the connection in TIME_WAIT.
      socket.resetAndDestroy();
      this.#knocks.delete(socket);
      this.rest();
    });
    socket.on('error', ({ code = '' }: NodeJS.ErrnoException) => {
      if (this.#knocks.has(socket) && !NO_ANSWER.includes(code)) this.rest();
    });
  }
}

/** Tells of each of these nodes whose machine falls silent, within three seconds. Gives a function that stops it. */
export function watchMachines(
  nodes: () => readonly node.NodeAddress[],
  silent: (target: node.NodeAddress) => void,
): () => void {
  const machines = new Map<string, Machine>();
  const timer = setInterval(() => {
    const watched = new Map(nodes().map((target) => [target.address, target]));
    for (const [address, machine] of machines) {
      if (watched.has(address)) continue;
      machine.rest();
      machines.delete(address);
    }
    for (const [address, target] of watched) {
      if (isLoopback(parseAddress(address).host)) continue;
      const machine = machines.get(address) ?? new Machine(address);
      machines.set(address, machine);
      if (machine.tick()) silent(target);
    }
  }, TICK_MS).unref();
  return () => {
    clearInterval(timer);
    for (const machine of machines.values()) machine.rest();
  };
}
