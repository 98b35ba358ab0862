import { hasSegments } from '@colonnade/catalog';
import type { Column, Plan } from '@colonnade/sql';
import { childrenOf } from '../analysis/children.ts';
import { isOnEveryNode } from '../analysis/remote.ts';
import type { Topology } from '../fragments.ts';

/** A stage costs about as much as moving this many rows. */
const STAGE_ROWS = 1000;

/**
 * A sketch of where rows will be, for ordering joins; placement decides later. Rows are `copied` to every site, or
 * hashed on a list of classes of equal columns, which is empty if they are spread in no useful way.
 */
export type Spread = 'copied' | readonly (number | undefined)[];

export function spreadOf(plan: Plan, classOf: (column: Column) => number | undefined): Spread {
  return isCopied(plan) ? 'copied' : shardKeyOf(plan).map((column) => column && classOf(column));
}

function isCopied(plan: Plan): boolean {
  if (plan.kind === 'scan') return isOnEveryNode(plan);
  return plan.kind === 'choice' || (plan.kind !== 'reference' && childrenOf(plan).every(isCopied));
}

function shardKeyOf(plan: Plan): (Column | undefined)[] {
  switch (plan.kind) {
    case 'scan':
      if (!hasSegments(plan.table) || plan.table.placement.kind !== 'sharded') return [];
      return plan.table.placement.key.map((source) => plan.columns[plan.sources.indexOf(source)]);
    case 'filter':
    case 'barrier':
      return shardKeyOf(plan.input);
    case 'project':
      return shardKeyOf(plan.input).map(
        (key) => plan.items.find(({ expression }) => expression.kind === 'column' && expression.id === key?.id)?.column,
      );
    case 'aggregate': {
      const key = shardKeyOf(plan.input);
      const kept = key.length > 0 && key.every((column) => plan.groups.some(({ id }) => id === column?.id));
      return kept ? key : [...plan.groups];
    }
    case 'join':
      return shardKeyOf(isCopied(plan.left) ? plan.right : plan.left);
    default:
      return [];
  }
}

interface Side {
  readonly rows: number;
  readonly spread: Spread;
}

interface SketchedJoin {
  readonly left: Side;
  readonly right: Side;
  readonly inner: boolean;
  readonly keys: readonly { readonly left: number | undefined; readonly right: number | undefined }[];
}

/** The fewest rows that must move for a join, and where its result then is. */
export function cheapestMove({ left, right, inner, keys }: SketchedJoin, { nodes }: Topology): Side {
  if (nodes.length < 2 || right.spread === 'copied') return { rows: 0, spread: left.spread };
  if (left.spread === 'copied' && inner) return { rows: 0, spread: right.spread };
  const keysOf = ({ spread }: Side, side: 'left' | 'right'): string | undefined => {
    if (spread === 'copied' || spread.length === 0 || spread.includes(undefined)) return undefined;
    const positions = spread.map((id) => keys.findIndex((key) => key[side] === id));
    return positions.includes(-1) ? undefined : positions.join();
  };
  const [leftKeys, rightKeys] = [keysOf(left, 'left'), keysOf(right, 'right')];
  if (leftKeys && leftKeys === rightKeys) return { rows: 0, spread: left.spread };
  const shuffled = keys.map((key) => key.left);
  const options: Side[] = [{ rows: right.rows * (leftKeys ? 1 : nodes.length), spread: left.spread }];
  if (inner) options.push({ rows: left.rows * nodes.length, spread: right.spread });
  if (rightKeys) options.push({ rows: left.rows, spread: inner ? right.spread : shuffled });
  if (keys.length > 0) options.push({ rows: left.rows + right.rows + STAGE_ROWS, spread: shuffled });
  const best = options.reduce((a, b) => (b.rows < a.rows ? b : a));
  return { ...best, rows: best.rows + STAGE_ROWS };
}
