import { MACHINE_TICK_MS, MachineWatch, type Peer } from '@colonnade/protocol';

/** Gives a host up if its machine falls silent while a call waits. It costs nothing while calls are answered promptly. */
export class HostWatch {
  readonly #machine: MachineWatch;
  readonly #peer: Peer;
  #calls = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(address: string, peer: Peer) {
    this.#machine = new MachineWatch(address);
    this.#peer = peer;
    peer.isGone = () => this.#machine.state === 'silent';
  }

  /** For a call that begins. Gives a function for its end. */
  during(): () => void {
    let waits = true;
    this.#calls++;
    this.#timer ??= setInterval(() => this.#tick(), MACHINE_TICK_MS).unref();
    return () => {
      if (waits) this.#calls--;
      waits = false;
    };
  }

  heard(): void {
    this.#machine.rest();
  }

  #tick(): void {
    if (this.#calls === 0) {
      this.#machine.rest();
      clearInterval(this.#timer);
      this.#timer = undefined;
    } else if (this.#machine.tick()) this.#peer.abandon();
  }
}
