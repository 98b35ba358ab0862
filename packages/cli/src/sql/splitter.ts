import { splitStatements } from '@colonnade/sql';
import type { Origin } from '../output/error.ts';

export interface Input extends Origin {
  readonly kind: 'statement' | 'command';
}

/** After this many lines whose semicolons were all in quotes, a statement is scanned only each time that it doubles. */
const PATIENCE = 100;

export function isQuit({ text }: Input): boolean {
  return /^(\\q|\\quit|quit|exit)$/i.test(text.trim());
}

const countLines = (text: string): number => text.split('\n').length - 1;

/** Turns lines into statements and backslash commands. */
export class Splitter {
  readonly #file: string | undefined;
  #pending = '';
  /** The line on which the pending text starts. */
  #line = 1;
  #scanned = 0;
  #scansInVain = 0;

  constructor(file?: string) {
    this.#file = file;
  }

  get unfinished(): boolean {
    return this.#pending !== '';
  }

  *add(line: string): Generator<Input> {
    if (line.trimStart().startsWith('\\')) {
      yield* this.#split();
      const inQuotes = splitStatements(`${this.#pending};`).rest !== '';
      if (!inQuotes) {
        const text = line.trim().replace(/;$/, '');
        yield { kind: 'command', text, line: this.#line + countLines(this.#pending), file: this.#file };
        return yield* this.add('');
      }
    }
    this.#pending += `${line}\n`;
    const due = this.#scansInVain < PATIENCE || this.#pending.length > 2 * this.#scanned;
    if (this.#scanned === 0 || (line.includes(';') && due)) yield* this.#split();
  }

  /** The last statement needs no semicolon. */
  *end(): Generator<Input> {
    yield* this.#split();
    if (this.unfinished) yield this.#take(0, this.#pending.trimEnd());
  }

  *#split(): Generator<Input> {
    const whole = this.#pending;
    const { statements, rest } = splitStatements(whole);
    const skipTo = (offset: number): number => offset - (whole.length - this.#pending.length);
    for (const { text, offset } of statements) yield this.#take(skipTo(offset), text);
    this.#skip(skipTo(whole.length - rest.length));
    this.#scanned = rest.length;
    this.#scansInVain = rest === whole ? this.#scansInVain + 1 : 0;
    const last: Input = { kind: 'statement', text: rest, line: this.#line };
    if (isQuit(last)) yield last;
  }

  #take(start: number, text: string): Input {
    this.#skip(start);
    const input: Input = { kind: 'statement', text, line: this.#line, file: this.#file };
    this.#skip(text.length);
    return input;
  }

  #skip(length: number): void {
    this.#line += countLines(this.#pending.slice(0, length));
    this.#pending = this.#pending.slice(length);
  }
}
