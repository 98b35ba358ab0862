// In a join across sources, the keys of the small side filter the large side where it is.
import { present } from '@colonnade/protocol';
import type { Column, Expression, Join, Plan, Receive } from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { columnsIn, outputsOf, readsOnly } from '../analysis/columns.ts';
import { joinKeys } from '../analysis/conditions.ts';
import { isMovable, isRepeatable, mayFail, mayLeak } from '../analysis/effects.ts';
import { readsRemoteTable } from '../analysis/remote.ts';
import { isComputedSafely } from '../analysis/safe-columns.ts';
import { distinctRows, projected, renaming } from '../compose/operators.ts';
import { definitionsOf, substitute } from '../compose/substitute.ts';
import type { KeyFilter } from '../fragments.ts';
import { COORDINATOR_ROWS, collect, computesItself, relocate } from './exchanges.ts';
import { isRemote, onlyPart, type Part, type Placed, type Placement } from './placed.ts';
import { accepts } from './supply.ts';

type Side = 'left' | 'right';
export type Sides = Readonly<Record<Side, Placed>>;

/** The sides whose unmatched rows do not count. */
const FILTERABLE = {
  inner: ['left', 'right'],
  semi: ['left', 'right'],
  left: ['right'],
  anti: ['right'],
  full: [],
} as const;
/** How many times more rows the large side must have, and a guess at how many match each key. */
const MORE_ROWS = 2;
const ROWS_PER_KEY = 4;
const REASON = 'its keys filter the other side of a join';

/** The same sides, unless one is small and the other comes from a remote site. */
export function withKeyFilters(join: Join, sides: Sides, placement: Placement): Sides {
  for (const side of FILTERABLE[join.type]) {
    const filtered = withSideFiltered(join, side, sides, placement);
    if (filtered) return filtered;
  }
  return sides;
}

function withSideFiltered(join: Join, side: Side, sides: Sides, placement: Placement): Sides | undefined {
  const other = side === 'left' ? 'right' : 'left';
  const [large, small] = [sides[side], sides[other]];
  if (!large.source || !readsRemoteTable(large.source)) return undefined;
  if (small.rows > COORDINATOR_ROWS || small.rows * MORE_ROWS > large.rows) return undefined;
  const joinsThere = (part: Part): boolean =>
    isRemote(part) &&
    computesItself(small.source, part, large.parts, placement) &&
    accepts(part, join, large.parts, placement);
  const rows = Math.min(large.rows, small.rows * ROWS_PER_KEY);
  const stays = (part: Part): boolean => !isRemote(part) || joinsThere(part);
  const local = relocate({ ...large, rows }, stays, 'a remote server sends only the rows whose keys match', placement);
  const held = hold(small, large.parts.some(joinsThere), placement);
  const filters = joinKeys(join)
    .filter((key) => !key.nullsMatch && isPlain(key.left) && isPlain(key.right))
    .map((key) => ({ key: key[side], fragment: keysOf(held, key[other], placement) }));
  const parts = local.parts.map((part) => {
    const plan = filters.reduce((soFar, filter) => restricted(soFar, filter, placement), part.plan);
    return plan === part.plan ? part : { ...part, plan };
  });
  if (parts.every((part) => local.parts.includes(part))) return undefined;
  const stored = large.parts.some((part) => part.sites[0]?.kind === 'node');
  const narrowed = { parts, columns: large.columns, rows: stored ? large.rows : rows };
  return side === 'left' ? { left: narrowed, right: held } : { left: held, right: narrowed };
}

/** The keys must be those of the very rows that are joined. A server may have no snapshot, so it is not asked twice. */
function hold(small: Placed, isCopied: boolean, placement: Placement): Placed {
  const { source } = small;
  const canRepeat = source && isRepeatable(source) && (isCopied || !readsRemoteTable(source));
  const exchange = { to: placement.topology.coordinator, reason: REASON };
  return collect({ ...small, source: canRepeat ? source : undefined }, exchange, placement);
}

const isPlain = (key: Expression): boolean => key.type.kind !== 'array' && isMovable(key) && !mayFail(key);

/** Adds a fragment that gives each value of the key once. */
function keysOf(held: Placed, key: Expression, placement: Placement): number {
  const column = placement.newColumn(key.kind === 'column' ? key.name : 'key', key.type);
  const part = present(onlyPart(held));
  const plan = distinctRows(projected(part.plan, [{ column, expression: key }]), [column]);
  const exchange = { kind: 'gather', to: placement.topology.coordinator, reason: 'they are sent as a filter' } as const;
  const id = placement.fragments.length;
  placement.fragments.push({ id, plan, columns: [column], sites: part.sites, exchange });
  return id;
}

/** The plan, receiving from remote fragments that drop rows whose key is not wanted. It may still give some. */
function restricted(plan: Plan, filter: KeyFilter, placement: Placement): Plan {
  const within = (input: Plan, key = filter.key): Plan =>
    isPlain(key) && readsOnly(key, outputsOf(input)) ? restricted(input, { ...filter, key }, placement) : input;
  if (plan.kind === 'barrier' && mayLeak(filter.key)) return plan;
  switch (plan.kind) {
    case 'receive':
      return restrictedReceive(plan, filter, placement);
    case 'filter':
    case 'barrier':
    case 'project': {
      const key = plan.kind === 'project' ? substitute(filter.key, definitionsOf(plan.items)) : filter.key;
      const input = within(plan.input, key);
      return input === plan.input ? plan : { ...plan, input };
    }
    case 'join': {
      if (plan.type === 'full' || plan.lateral) return plan;
      const [left, right] = [within(plan.left), plan.type === 'inner' ? within(plan.right) : plan.right];
      return left === plan.left && right === plan.right ? plan : { ...plan, left, right };
    }
    case 'union': {
      const members = plan.members.map((member) => {
        const input = within(member.plan, renamed(filter.key, plan.columns, member.columns));
        return input === member.plan ? member : { ...member, plan: input };
      });
      return members.every((member) => plan.members.includes(member)) ? plan : { ...plan, members };
    }
    default:
      return plan;
  }
}

const renamed = (key: Expression, from: readonly Column[], to: readonly Column[]): Expression =>
  substitute(key, definitionsOf(renaming(to, from)));

/** Other plans may read the fragment as it is, so this one reads a copy. A CTE must not be computed twice. */
function restrictedReceive(receive: Receive, filter: KeyFilter, placement: Placement): Receive {
  const { fragments, shared } = placement;
  const source = present(fragments[receive.fragment]);
  const ctes = [...shared.values()].flatMap(({ parts }) => parts.flatMap((part) => operatorsIn(part.plan)));
  const isShared = ctes.some((plan) => plan.kind === 'receive' && plan.fragment === source.id);
  if (isShared || source.exchange?.reason === REASON) return receive;
  const own = { ...filter, key: renamed(filter.key, receive.columns, source.columns) };
  const [site] = source.sites;
  const plan = site?.kind === 'remote' ? source.plan : restricted(source.plan, own, placement);
  const isSent =
    site?.kind === 'remote' &&
    site.dialect.computes(own.key) &&
    // The server pushes the filter down, past any test that guards the key's computation.
    columnsIn(own.key).every((column) => isComputedSafely(source.plan, column));
  if (!isSent && plan === source.plan) return receive;
  const keyFilters = [...(source.keyFilters ?? []), ...(isSent ? [own] : [])];
  return { ...receive, fragment: fragments.push({ ...source, id: fragments.length, plan, keyFilters }) - 1 };
}
