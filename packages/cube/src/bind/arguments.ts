import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Member } from '../evaluate/member.ts';
import type { Scalar } from '../evaluate/scalar.ts';
import type { CallTerm, Term } from '../mdx/syntax.ts';
import { asMember, asScalar, asSet, type Bound, type SetTerm } from './bound.ts';

export interface TermBinder {
  bind(term: Term): Bound;
  /** The cube's own. */
  measures(): Member[];
}

export interface MdxFunction {
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  bind(args: Arguments): Bound;
}

/** Runs `work`. An error that does not yet say where it is gets `position`. */
export function located<Result>(position: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ColonnadeError) || error.position !== undefined) throw error;
    throw new ColonnadeError(error.code, error.message, { detail: error.detail, hint: error.hint, position });
  }
}

function sizeOf(term: Term): number {
  return term.kind === 'call' ? term.args.reduce((size, argument) => size + sizeOf(argument), 1) : 1;
}

/** The arguments of one call. Each is bound once, when the function asks for it. */
export class Arguments {
  readonly binder: TermBinder;
  readonly #call: CallTerm;
  readonly #bound: Bound[] = [];

  constructor(binder: TermBinder, call: CallTerm) {
    this.binder = binder;
    this.#call = call;
  }

  get count(): number {
    return this.#call.args.length;
  }

  as<Result>(index: number, convert: (bound: Bound) => Result): Result {
    const term = this.#call.args[index] as Term;
    return located(term.position, () => {
      this.#bound[index] ??= this.binder.bind(term);
      return convert(this.#bound[index]);
    });
  }

  each<Result>(convert: (bound: Bound) => Result): Result[] {
    return this.#call.args.map((_, index) => this.as(index, convert));
  }

  kind(index: number): Bound['kind'] {
    return this.as(index, ({ kind }) => kind);
  }

  set(index: number): SetTerm {
    return this.as(index, asSet);
  }

  member(index: number): ReturnType<typeof asMember> {
    return this.as(index, asMember);
  }

  scalar(index: number, type?: Scalar['type']): Scalar {
    return this.as(index, (bound) => asScalar(bound, type));
  }

  /** A value that is computed for each tuple of a set, and so counts its terms as steps each time. */
  repeated(index: number, type?: Scalar['type']): Scalar {
    const scalar = this.scalar(index, type);
    const steps = sizeOf(this.#call.args[index] as Term);
    const value: Scalar['value'] = (at) => {
      at.space.spend(steps);
      return scalar.value(at);
    };
    return { ...scalar, value };
  }

  /** It must be written out, since it decides which levels are read. */
  wholeNumber(index: number): number {
    const term = this.#call.args[index] as Term;
    if (term.kind === 'literal' && Number.isInteger(term.value)) return term.value as number;
    throw unsupported(`anything but a whole number from 0 at this place of ${this.#call.name}`, {
      position: term.position,
    });
  }

  /** One of the words, or nothing if the argument is left out. */
  flag<Word extends string>(index: number, words: readonly Word[]): Word | undefined {
    const term = this.#call.args[index];
    if (!term) return undefined;
    const written = term.kind === 'name' && term.parts.length === 1 ? term.parts[0]?.text.toUpperCase() : undefined;
    const word = words.find((known) => known === written);
    if (word) return word;
    throw new ColonnadeError('42601', `${this.#call.name} takes one of ${words.join(', ')} here`, {
      position: term.position,
    });
  }
}
