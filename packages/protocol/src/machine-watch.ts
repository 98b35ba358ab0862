// Pings must be patient, since a program may be busy. But a machine answers a new connection however busy its programs
// are, so one that does not is known to be gone much sooner.
import { connect, isIP, type Socket } from 'node:net';
import { parseAddress } from './address.ts';

/** How often `tick` is to be called. */
export const MACHINE_TICK_MS = 250;
/** These are counted in ticks, so that a pause of this process counts against no machine. */
const QUIET_TICKS = 4;
const SILENT_TICKS = 8;
const TICKS_PER_KNOCK = 2;
/** What the network says in place of a machine. */
const NO_ANSWER = ['EHOSTUNREACH', 'ENETUNREACH', 'ETIMEDOUT'];

/** Knocks at a port, and finds within three seconds that its machine has fallen silent. */
export class MachineWatch {
  /** It `refuses` if the machine is there, and nothing listens. */
  state: 'answers' | 'refuses' | 'silent' = 'answers';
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
    const knocking = ++this.#ticks - QUIET_TICKS;
    if (knocking < 0) return false;
    if (knocking < SILENT_TICKS) {
      if (knocking % TICKS_PER_KNOCK === 0) this.#knock();
      return false;
    }
    const falls = this.#ip !== undefined && this.state !== 'silent';
    if (falls) this.state = 'silent';
    this.#ip = undefined;
    this.rest();
    this.#ticks = QUIET_TICKS;
    this.#knock();
    return falls;
  }

  /** It need not be knocked at for a while. */
  rest(): void {
    this.#ticks = 0;
    for (const socket of this.#knocks) socket.destroy();
    this.#knocks.clear();
  }

  #knock(): void {
    const { host, port } = parseAddress(this.#address);
    if (isIP(host)) this.#ip = host;
    if (this.#ip === undefined && this.#knocks.size > 0) return;
    const socket = connect({ host: this.#ip ?? host, port }).unref();
    this.#knocks.add(socket);
    socket.once('connect', () => {
      this.#ip = socket.remoteAddress;
      this.state = 'answers';
      // So neither end keeps the connection in TIME_WAIT.
      socket.resetAndDestroy();
      this.#knocks.delete(socket);
      this.rest();
    });
    socket.on('error', ({ code = '' }: NodeJS.ErrnoException) => {
      if (!this.#knocks.has(socket) || NO_ANSWER.includes(code)) return;
      this.state = code === 'ECONNREFUSED' ? 'refuses' : 'answers';
      this.#ip = undefined;
      this.rest();
    });
  }
}
