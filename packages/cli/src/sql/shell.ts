import { createInterface, type Interface } from 'node:readline';
import { cancelled, hasCode } from '@colonnade/protocol';
import { describeError, type StatementFailure } from '../output/error.ts';
import { report } from '../output/streams.ts';
import { HISTORY_SIZE, History } from './history.ts';
import type { Runner } from './runner.ts';
import { type Input, isQuit, Splitter } from './splitter.ts';

const PROMPT = 'colonnade> ';
const CONTINUATION = '      ...> ';

export async function runShell(runner: Runner): Promise<void> {
  report('Type \\? for help, and \\q to leave.');
  await new Shell(runner).run();
}

class Shell {
  readonly #runner: Runner;
  readonly #history = new History();
  readonly #terminal: Interface;
  /** Lines that were typed or pasted while a statement ran. */
  #waiting: string[] = [];
  #wake = (): void => {};
  #closed = false;
  /** The lines of the entry being typed, and the statements that they make. */
  #entry = { lines: [] as string[], splitter: new Splitter() };
  #running: AbortController | undefined;
  #sessionLost = false;

  constructor(runner: Runner) {
    this.#runner = runner;
    this.#terminal = createInterface({
      input: process.stdin,
      output: process.stdout.isTTY ? process.stdout : process.stderr,
      terminal: true,
      history: [...this.#history.entries],
      historySize: HISTORY_SIZE,
    });
    this.#terminal.on('SIGINT', () => this.#interrupt());
    this.#terminal.on('line', (line) => {
      this.#waiting.push(...line.split('\n'));
      this.#wake();
    });
    this.#terminal.on('close', () => {
      this.#closed = true;
      this.#wake();
    });
  }

  async run(): Promise<void> {
    try {
      for (let line = await this.#nextLine(); line !== undefined; line = await this.#nextLine()) {
        const inputs = this.#accept(line);
        const quit = inputs.findIndex(isQuit);
        await this.#runAll(quit < 0 ? inputs : inputs.slice(0, quit));
        if (quit >= 0) return;
      }
      report('');
    } finally {
      this.#terminal.close();
    }
  }

  async #nextLine(): Promise<string | undefined> {
    if (this.#waiting.length === 0 && !this.#closed) {
      this.#prompt();
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#waiting.shift();
  }

  #prompt(): void {
    this.#terminal.setPrompt(this.#entry.splitter.unfinished ? CONTINUATION : PROMPT);
    this.#terminal.prompt(true);
  }

  #accept(line: string): Input[] {
    const { lines, splitter } = this.#entry;
    const inputs = [...splitter.add(!splitter.unfinished && line.trim() === 'help' ? '\\?' : line)];
    lines.push(line);
    if (!splitter.unfinished) {
      this.#history.add(lines.join('\n'));
      this.#startEntry();
    }
    return inputs;
  }

  #startEntry(): void {
    this.#entry = { lines: [], splitter: new Splitter() };
    // Readline remembers single lines, but a statement should come back whole.
    Object.assign(this.#terminal, { history: [...this.#history.entries] });
  }

  async #runAll(inputs: readonly Input[]): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      for (const input of inputs) {
        if (this.#sessionLost) await this.#reopen(signal);
        await this.#runner.run(input, signal);
      }
    } catch (failure) {
      process.stderr.write(describeError(failure));
      if (hasCode((failure as StatementFailure).cause, '08003', '08006', '08007')) await this.#checkSession(signal);
    } finally {
      this.#running = undefined;
    }
  }

  /** The error may just as well be about a connection of the server's own. */
  async #checkSession(signal: AbortSignal): Promise<void> {
    await this.#runner.session.execute('', [], { signal }).catch(() => {
      this.#sessionLost = !signal.aborted;
      // What was pasted after the statement counted on the settings of its session.
      this.#waiting = [];
    });
  }

  async #reopen(signal: AbortSignal): Promise<void> {
    await this.#runner.reopen(signal);
    this.#sessionLost = false;
    report('Connected again, in a new session: what was SET before is gone.');
  }

  #interrupt(): void {
    this.#waiting = [];
    this.#startEntry();
    this.#terminal.write(null, { ctrl: true, name: 'e' });
    process.stderr.write('^C\n');
    Object.assign(this.#terminal, { line: '', cursor: 0, prevRows: 0 });
    if (this.#running) this.#running.abort(cancelled());
    else this.#prompt();
  }
}
