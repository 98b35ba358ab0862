// The kernel runs operators of its own for a fragment's. Both trees read the same inputs, and so the operators above one
// set of inputs form a path in each. The two paths are matched by kind, from the bottom.
import { groupBy, type node } from '@colonnade/protocol';
import { inputsOf, type Plan } from '@colonnade/sql';
import { operatorsIn, subqueriesOf } from '../analysis/children.ts';

type Profile = node.OperatorProfile;

export interface Work {
  readonly rows: number;
  /** Its own, without that of its inputs, on all threads together. */
  readonly milliseconds: number;
}

/** The kernel may move or merge these, and never passes one for another of the rest. */
const LIGHT = new Set(['filter', 'project', 'other']);

const isInput = ({ kind }: Plan): boolean => kind === 'scan' || kind === 'receive' || kind === 'provided';

/** The kernel rearranges these, so that its scans cannot be told apart. */
const isRearranged = (plan: Plan): boolean =>
  subqueriesOf(plan).length > 0 ||
  (plan.kind === 'join' && Boolean(plan.lateral) && operatorsIn(plan.right).some(isInput));

/** In the order of `operatorsIn`. An operator that has no counterpart has no figures. */
export function matchProfile(root: Plan, profile: Profile): (Work | undefined)[] {
  const operators = operatorsIn(root);
  const found = operators.some(isRearranged) ? new Map<Plan, Work>() : matchTrees(root, profile);
  // The last operator gives the fragment's rows, and is charged for whatever has no counterpart.
  found.delete(root);
  const rest = [...found.values()].reduce((left, { milliseconds }) => left - milliseconds, timeOf(profile));
  found.set(root, { rows: profile.rows, milliseconds: Math.max(0, rest) });
  return operators.map((plan) => found.get(plan));
}

function matchTrees(root: Plan, profile: Profile): Map<Plan, Work> {
  let inputs = 0;
  const planned = paths(root, inputsOf, (plan) => (isInput(plan) ? inputs++ : undefined));
  const run = paths(
    profile,
    ({ children }) => children,
    ({ input }) => input,
  );
  const found = new Map<Plan, Work>();
  for (const [key, path] of planned) if (key !== '') matchPath(path, run.get(key) ?? [], found);
  return found;
}

function timeOf({ milliseconds, children }: Profile): number {
  return children.reduce((sum, child) => sum + timeOf(child), milliseconds);
}

/** By the inputs below them, the operators, lowest first. */
function paths<T>(
  root: T,
  childrenOf: (one: T) => readonly T[],
  inputOf: (one: T) => number | undefined,
): Map<string, T[]> {
  const keyed: { key: string; one: T }[] = [];
  const visit = (one: T): number[] => {
    const own = inputOf(one);
    const below = own === undefined ? childrenOf(one).flatMap(visit) : [own];
    keyed.push({ key: below.sort((a, b) => a - b).join(), one });
    return below;
  };
  visit(root);
  return new Map([...groupBy(keyed, ({ key }) => key)].map(([key, path]) => [key, path.map(({ one }) => one)]));
}

function matchPath(planned: readonly Plan[], run: readonly Profile[], found: Map<Plan, Work>): void {
  let next = 0;
  const take = (end: number): number => {
    const taken = run.slice(next, end);
    next = end;
    return taken.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  };
  for (const [at, plan] of planned.entries()) {
    const below = planned[at - 1];
    const given = below && found.get(below);
    const kind = isInput(plan) ? 'input' : plan.kind;
    const keepsRows = kind === 'project' || kind === 'barrier';
    let last = keepsRows ? -1 : lastOfKind(run, next, kind, planned.slice(at + 1));
    // A scan may have made all of a filter's tests.
    if (last < 0 && !(given && (keepsRows || (kind === 'filter' && below.kind === 'scan')))) continue;
    const rows = run[last]?.rows ?? given?.rows ?? 0;
    if (last < 0) last = next - 1;
    while (kind === 'project' && run[last + 1]?.kind === 'project') last++;
    // What is left was added by the kernel, such as a filter that it derived for a join.
    found.set(plan, { rows, milliseconds: take(at === planned.length - 1 ? run.length : last + 1) });
  }
}

/** One operator may have become several, as an aggregate of distinct values does, unless those are for the ones `above`. */
function lastOfKind(run: readonly Profile[], from: number, kind: string, above: readonly Plan[]): number {
  const stop = run.findIndex((one, at) => at >= from && one.kind !== kind && !LIGHT.has(one.kind));
  const places = [...run.keys()].slice(from, stop < 0 ? undefined : stop).filter((at) => run[at]?.kind === kind);
  const other = above.findIndex((plan) => plan.kind !== kind && !LIGHT.has(plan.kind));
  const sharers = above.slice(0, other < 0 ? undefined : other).filter((plan) => plan.kind === kind).length;
  // Of filters, those above the first may be derived from a join's other side.
  if (sharers === 0) return (kind === 'filter' ? places[0] : places.at(-1)) ?? -1;
  return places.length > sharers ? (places[0] ?? -1) : -1;
}
