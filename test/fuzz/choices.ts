/** The decisions that made one part of a query, and the parts within it. */
export interface Tape {
  label: string;
  picks: number[];
  parts: Tape[];
}

export const emptyTape = (label: string): Tape => ({ label, picks: [], parts: [] });

/**
 * Makes decisions and records them, either at random or as an edited tape says. Pick 0 is always the simplest, and is
 * what a tape gives once it runs out, so that cutting a tape shrinks the query.
 */
export class Choices {
  tape = emptyTape('root');
  #source: Tape | undefined;
  #state = 0;

  constructor(source: number | Tape) {
    if (typeof source === 'number') this.#state = Math.imul(source, 0x85ebca6b) ^ (source / 2 ** 32);
    else this.#source = source;
  }

  /** An index, with chances in proportion to the weights. */
  index(weights: number[]): number {
    let pick = this.#source?.picks[this.tape.picks.length] ?? 0;
    if (!this.#source) {
      let left = this.#random() * weights.reduce((sum, weight) => sum + weight);
      while (left >= weights[pick] && pick < weights.length - 1) left -= weights[pick++];
    }
    if (!weights[pick]) pick = weights.findIndex((weight) => weight > 0);
    this.tape.picks.push(pick);
    return pick;
  }

  of<T>(items: readonly T[]): T {
    return items[this.index(items.map(() => 1))];
  }

  between(low: number, high: number): number {
    return low + this.index(new Array(high - low + 1).fill(1));
  }

  chance(probability: number): boolean {
    return this.index([1 - probability, probability]) === 1;
  }

  /** A part made by one of the options, each of which has a weight. */
  either<T>(label: string, ...options: [number, () => T][]): T {
    return this.part(label, () => options[this.index(options.map(([weight]) => weight))][1]());
  }

  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.part('maybe', () => (this.chance(probability) ? make() : undefined));
  }

  /** Each item can be dropped without changing the others. */
  list<T>(least: number, most: number, make: () => T): T[] {
    return this.part('list', () =>
      Array.from({ length: most }, (_, index) => this.maybe(index < least ? 1 : 0.5, make)).filter(
        (item) => item !== undefined,
      ),
    );
  }

  part<T>(label: string, make: () => T): T {
    const [tape, source] = [this.tape, this.#source];
    this.#source = source && (source.parts[tape.parts.length] ?? emptyTape(label));
    this.tape = emptyTape(label);
    tape.parts.push(this.tape);
    const made = make();
    [this.tape, this.#source] = [tape, source];
    return made;
  }

  /** SplitMix32. */
  #random(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }
}
