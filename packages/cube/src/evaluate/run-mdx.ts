import type { MemberPath } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import { type BoundQuery, bindSelect } from '../bind/bind-select.ts';
import { Binder } from '../bind/binder.ts';
import type { SetTerm } from '../bind/bound.ts';
import type { NamedMember } from '../bind/names.ts';
import { checkCubeLimit } from '../limits.ts';
import type { MdxQuery } from '../mdx/syntax.ts';
import type { Answer, CubeSource, Question } from '../question.ts';
import { Answered } from './answered.ts';
import { DryRun } from './dry-run.ts';
import type { Budget } from './evaluation.ts';
import { findMembers } from './find-members.ts';
import { originOf, type Restriction, type Scope, type Space } from './location.ts';
import type { Tuple } from './member.ts';
import { type PivotColumn, pivot, shapeOf } from './pivot.ts';

export interface MdxResult {
  readonly columns: readonly PivotColumn[];
  /** The members that the query names and the cube lacks, whose cells are empty. */
  readonly missing: readonly string[];
}

export async function runMdx(query: MdxQuery, source: CubeSource, totals: boolean): Promise<MdxResult> {
  const ask = limited(source);
  const budget: Budget = { spent: 0 };
  const run = (paths: ReadonlyMap<string, MemberPath>): Run =>
    new Run(query, new Binder(source.model, paths), ask, budget);
  let first = run(new Map());
  const placed = await findMembers(
    first.named().filter(({ member, written }) => written.length < member.depth),
    { ...source, ask },
  );
  if (placed.paths.size > 0) first = run(placed.paths);
  const columns = await first.result(totals);
  const unseen = first.named().filter(({ member, written }) => !member.exists && written.length === member.depth);
  const spelled = await findMembers(unseen, { ...source, ask });
  const missing = [...placed.missing, ...spelled.missing];
  const misspelled = unseen.some(({ key, written }) =>
    spelled.paths.get(key)?.some((name, at) => name !== written[at]),
  );
  if (!misspelled) return { columns, missing };
  return { columns: await run(new Map([...placed.paths, ...spelled.paths])).result(totals), missing };
}

function limited(source: CubeSource): CubeSource['ask'] {
  let passes = 0;
  return async (question: Question): Promise<Answer> => {
    checkCubeLimit('passes', ++passes);
    return source.ask(question);
  };
}

/** One evaluation of a query: its sub-selects from the inside out, then its slicer, and then its axes. */
class Run {
  readonly #binder: Binder;
  readonly #query: BoundQuery;
  readonly #ask: CubeSource['ask'];
  readonly #budget: Budget;

  constructor(query: MdxQuery, binder: Binder, ask: CubeSource['ask'], budget: Budget) {
    this.#binder = binder;
    this.#query = bindSelect(query, binder);
    this.#ask = ask;
    this.#budget = budget;
  }

  named(): NamedMember[] {
    return [...this.#binder.names.members.values()];
  }

  async result(totals: boolean): Promise<PivotColumn[]> {
    const { trees } = this.#binder.names;
    const defaults = trees.map((tree) => (tree.model ? tree.all : this.#binder.defaultMeasure()));
    let scope: Scope = { trees, defaults, origin: defaults, restrictions: [] };
    for (const { slicer, sets } of this.#query.subselects) {
      // A sub-select's slicer bears only on the sets beside it.
      const inner = await this.#sliced(scope, slicer);
      const selected = await Promise.all(sets.map((set) => this.#tuplesOf(inner, set)));
      scope = {
        ...scope,
        restrictions: [...scope.restrictions, ...selected.map((tuples) => restriction('subselect', tuples))],
      };
    }
    scope = await this.#sliced(scope, this.#query.slicer);
    const shape = shapeOf(new DryRun(scope, this.#budget), this.#query, totals);
    return this.#solve(scope, (space) => pivot(space, this.#query, shape));
  }

  /** Where the slicer's tuples agree it gives the current member, and elsewhere it is a filter. */
  async #sliced(scope: Scope, slicer: SetTerm | undefined): Promise<Scope> {
    if (!slicer) return scope;
    const tuples = await this.#tuplesOf(scope, slicer);
    const agreed = (tuples[0] ?? []).filter((member, at) => tuples.every((tuple) => tuple[at] === member));
    const origin = scope.origin.map((member) => agreed.find(({ tree }) => tree === member.tree) ?? member);
    const rest = tuples.map((tuple) => tuple.filter((member) => !agreed.includes(member)));
    if (rest[0]?.some(({ tree }) => !tree.model)) throw unsupported('a slicer with several measures');
    return { ...scope, origin, restrictions: [...scope.restrictions, restriction('slicer', rest)] };
  }

  #tuplesOf(scope: Scope, set: SetTerm): Promise<readonly Tuple[]> {
    return this.#solve(scope, (space) => set.tuples(originOf(space), false));
  }

  async #solve<Result>(scope: Scope, evaluate: (space: Space) => Result): Promise<Result> {
    const dryRun = new DryRun(scope, this.#budget);
    evaluate(dryRun);
    const passes = dryRun.passes();
    const answers = await Promise.all(passes.map(({ question }) => this.#ask(question)));
    const answered = new Answered(scope, this.#budget);
    for (const [at, pass] of passes.entries()) answered.add(pass, present(answers[at]));
    return evaluate(answered);
  }
}

function restriction(kind: Restriction['kind'], given: readonly Tuple[]): Restriction {
  checkCubeLimit('filterTuples', given.length);
  const tuples = given.map((tuple) => tuple.filter(({ tree }) => tree.model));
  if (tuples.some((tuple) => tuple.some(({ formula }) => formula)))
    throw unsupported('a calculated member in a sub-select, or among several in a slicer,');
  return { kind, trees: (tuples[0] ?? []).map(({ tree }) => tree), tuples };
}
