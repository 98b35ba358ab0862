import type { ClientSession } from '@colonnade/coordinator';
import { hasCode, type StatementOutcome } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';

const MAX_QUOTED = 200;

type Outcome = StatementOutcome['outcome'];

/** Follows a script as it runs, to tell what has become of each statement. */
export class ScriptOutcomes {
  readonly #statements: Omit<StatementOutcome, 'outcome'>[] = [];
  /** Of those that have ended. */
  readonly #outcomes: Outcome[] = [];
  /** For each savepoint, how many statements had ended once it was made. */
  readonly #savepoints = new Map<object | undefined, number>();
  /** So many are past rolling back. */
  #settled = 0;

  constructor(sql: string, statements: readonly { readonly text: string; readonly offset: number }[]) {
    let [counted, position] = [0, 1];
    for (const { text, offset } of statements) {
      const trimmed = text.trimStart();
      const start = offset + text.length - trimmed.length;
      position += [...sql.slice(counted, start)].length;
      counted = start;
      this.#statements.push({ position, text: trimmed.slice(0, MAX_QUOTED).trimEnd().toWellFormed() });
    }
  }

  /** `block` is the session's, after the statement. */
  ran(kind: Statement['kind'], block: ClientSession['block']): void {
    const savepoint = block?.savepoints.at(-1);
    if (kind === 'rollback') this.#undo(this.#settled, 'rolled back');
    if (kind === 'rollbackTo') this.#undo(this.#savepoints.get(savepoint) ?? this.#settled, 'rolled back');
    const ended = this.#outcomes.push('done');
    if (kind === 'savepoint') this.#savepoints.set(savepoint, ended);
    // With AND CHAIN, another block has begun.
    if (!block || kind === 'commit' || kind === 'rollback') this.#settled = ended;
  }

  /** The next statement was empty, and is not listed. */
  omit(): void {
    this.#statements.splice(this.#outcomes.length, 1);
  }

  /** The error is the next statement's, if one is left. Its session ends with it. */
  failed(error: unknown): void {
    const inDoubt = hasCode(error, '08007');
    this.#undo(this.#settled, inDoubt ? 'in doubt' : 'rolled back');
    this.#outcomes.push(inDoubt ? 'in doubt' : 'failed');
  }

  list(): StatementOutcome[] {
    return this.#statements.map((statement, at) => ({ ...statement, outcome: this.#outcomes[at] ?? 'skipped' }));
  }

  #undo(from: number, outcome: Outcome): void {
    for (let at = from; at < this.#outcomes.length; at++)
      if (this.#outcomes[at] === 'done') this.#outcomes[at] = outcome;
  }
}
