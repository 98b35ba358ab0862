// The processes that run drivers. One that is idle is kept for a while, since it takes long to start.
import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { abortable } from '@colonnade/protocol';
import type { Failure, Reply, Request, Rows } from './messages.ts';

const MOST_HOSTS = 32;
const MOST_IDLE = 8;
const IDLE_MS = 60_000;
/** A driver has this long to cancel its call and to close its connection. */
const CLOSING_MS = 5000;

export class Host {
  readonly ended: Promise<void>;
  readonly #process: ChildProcess;
  readonly #awaited = new Map<Request['kind'], (outcome: Rows | Failure) => void>();
  #loss: Failure | undefined;

  constructor() {
    const program = createRequire(import.meta.url).resolve('#odbc-host');
    this.#process = fork(program, {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#process.on('message', (reply: Reply) => this.#awaited.get(reply.kind)?.(reply));
    this.ended = new Promise((resolve) => {
      const lose = (how: string): void => {
        this.#loss ??= { state: '08006', message: `the process of its driver has ended (${how})` };
        for (const settle of this.#awaited.values()) settle(this.#loss);
        this.kill();
        resolve();
      };
      this.#process.on('error', ({ message }) => lose(message));
      this.#process.on('exit', (status, signal) => lose(signal ?? `status ${status}`));
    });
  }

  ask(request: Request): Promise<Rows | Failure> {
    if (this.#loss) return Promise.resolve(this.#loss);
    return new Promise((resolve) => {
      this.#awaited.set(request.kind, resolve);
      this.#process.send(request);
    });
  }

  kill(): void {
    this.#process.kill('SIGKILL');
  }
}

export class Hosts {
  readonly #all = new Set<Host>();
  readonly #idle = new Map<Host, NodeJS.Timeout>();
  readonly #waiting: (() => void)[] = [];

  async take(signal: AbortSignal): Promise<Host> {
    while (this.#idle.size === 0 && this.#all.size >= MOST_HOSTS)
      await abortable(new Promise<void>((resolve) => this.#waiting.push(resolve)), signal);
    signal.throwIfAborted();
    const host = [...this.#idle.keys()].at(-1) ?? this.#start();
    this.#stopIdling(host);
    return host;
  }

  /** Cancels what it is doing. */
  async give(host: Host): Promise<void> {
    const timer = setTimeout(() => host.kill(), CLOSING_MS);
    const outcome = await host.ask({ kind: 'close' });
    clearTimeout(timer);
    if (!('rows' in outcome) || this.#idle.size >= MOST_IDLE) return host.kill();
    const retire = (): void => {
      this.#stopIdling(host);
      host.kill();
    };
    this.#idle.set(host, setTimeout(retire, IDLE_MS));
    this.#wake();
  }

  async close(): Promise<void> {
    for (const host of this.#all) host.kill();
    await Promise.all([...this.#all].map(({ ended }) => ended));
  }

  #start(): Host {
    const host = new Host();
    this.#all.add(host);
    void host.ended.then(() => {
      this.#stopIdling(host);
      this.#all.delete(host);
      this.#wake();
    });
    return host;
  }

  #stopIdling(host: Host): void {
    clearTimeout(this.#idle.get(host));
    this.#idle.delete(host);
  }

  #wake(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
