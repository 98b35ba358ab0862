import type { Proposal } from '@colonnade/catalog';
import { ColonnadeError, decodeError, type node, present, SHUTTING_DOWN } from '@colonnade/protocol';
import { coalesceTurn } from './coalesce.ts';

/** A larger proposal has a call to itself, and holds no other up on its way. */
const SHARED_CHARACTERS = 2 ** 18;
const CALL_CHARACTERS = 2 ** 21;
/** A call that takes longer may be waiting for a disk that the next does not need. */
const OVERTAKE_MS = 200;

interface Waiting {
  readonly json: string;
  readonly resolve: (version: number) => void;
  readonly reject: (error: unknown) => void;
}

/** The commits that are asked for while one call to the leader is out share the next, whatever their tables. */
export class SharedCommits {
  readonly #call: (proposals: node.Proposals) => Promise<node.Verdicts>;
  readonly #waiting: Waiting[] = [];
  readonly #flush = coalesceTurn(() => this.#sendWaiting());

  constructor(call: (proposals: node.Proposals) => Promise<node.Verdicts>) {
    this.#call = call;
  }

  commit(proposal: Proposal): Promise<number> {
    return new Promise((resolve, reject) => {
      const waiting = { json: JSON.stringify(proposal), resolve, reject };
      if (waiting.json.length > SHARED_CHARACTERS) return void this.#send([waiting]);
      this.#waiting.push(waiting);
      void this.#flush();
    });
  }

  #sendWaiting(): Promise<void> {
    return new Promise((next) => {
      const timer = setTimeout(next, OVERTAKE_MS);
      void this.#send(this.#take()).then(() => {
        clearTimeout(timer);
        next();
      });
    });
  }

  #take(): Waiting[] {
    let characters = 0;
    const over = this.#waiting.findIndex(({ json }) => {
      characters += json.length;
      return characters > CALL_CHARACTERS;
    });
    if (over >= 0) void this.#flush();
    return this.#waiting.splice(0, over < 0 ? Infinity : over);
  }

  async #send(taken: readonly Waiting[]): Promise<void> {
    if (taken.length === 0) return;
    try {
      const { verdicts } = await this.#call({ json: taken.map(({ json }) => json) });
      for (const [at, { resolve, reject }] of taken.entries()) {
        const { version, refusal } = present(verdicts[at]);
        if (!refusal) resolve(version);
        // As when a whole call is turned away, the next leader is asked.
        else if (refusal.sqlstate === SHUTTING_DOWN) reject(new ColonnadeError('08001', refusal.message));
        else reject(decodeError(refusal));
      }
    } catch (error) {
      for (const { reject } of taken) reject(error);
    }
  }
}
