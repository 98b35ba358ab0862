import { INTEGER } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  and,
  type Column,
  changed,
  type Expression,
  type Join,
  literal,
  mapInputs,
  mapList,
  type Plan,
} from '@colonnade/sql';
import { hasSubquery, subqueriesOf } from '../analysis/children.ts';
import { freeColumns, outputsOf, readsOnly } from '../analysis/columns.ts';
import { conjunctsOf, equalityAcross, joinKeys } from '../analysis/conditions.ts';
import { compared } from '../compose/expressions.ts';

const KEY_KINDS = new Set(['smallint', 'integer', 'bigint', 'date']);

/**
 * Has each hash join collect its keys, and the scan that probes it leave out the rows that have none of them. The kernel
 * starts that scan only once the hash table is built, so the rows must flow straight from the one to the other.
 */
export function siftByJoinKeys(root: Plan): Plan {
  let sets = 0;
  const visit = (plan: Plan): Plan => {
    // What runs many times has other keys each time.
    if (plan.kind === 'recursion' || (plan.kind === 'join' && plan.lateral)) return plan;
    const mapped = mapInputs(plan, visit);
    return isHashJoin(mapped) && dropsUnmatchedProbes(mapped) ? collecting(mapped, () => sets++) : mapped;
  };
  return visit(root);
}

function isHashJoin(plan: Plan): plan is Join {
  return plan.kind === 'join' && !plan.lateral && !hasSubquery(plan.condition) && joinKeys(plan).length > 0;
}

const probeSideOf = (join: Join): 'left' | 'right' => (join.hashesLeft ? 'right' : 'left');

function dropsUnmatchedProbes({ type, hashesLeft = false }: Join): boolean {
  return type === 'inner' || type === 'semi' || (type !== 'full' && hashesLeft);
}

function collecting(join: Join, newSet: () => number): Join {
  const side = probeSideOf(join);
  const hashed = outputsOf(join[side === 'left' ? 'right' : 'left']);
  let probe = join[side];
  const conjuncts = conjunctsOf(join.condition).map((conjunct): Expression => {
    const key = equalityAcross(conjunct, outputsOf(probe));
    if (key?.left.kind !== 'column' || key.nullsMatch || !readsOnly(key.right, hashed)) return conjunct;
    if (!KEY_KINDS.has(key.left.type.kind) || !KEY_KINDS.has(key.right.type.kind)) return conjunct;
    const set = newSet();
    const sifted = sifting(probe, key.left, set);
    if (!sifted) return conjunct;
    probe = sifted;
    const args = [key.right, literal(INTEGER, BigInt(set))];
    return compared('=', key.left, { kind: 'call', name: 'collect key', args, type: key.right.type });
  });
  return probe === join[side] ? join : { ...join, [side]: probe, condition: and(conjuncts) };
}

function sifting(plan: Plan, column: Column, set: number): Plan | undefined {
  // The kernel gathers all the outer rows of a correlated subquery before it passes any on.
  if (subqueriesOf(plan).some((subquery) => freeColumns(subquery.plan).length > 0)) return undefined;
  if (plan.kind === 'scan') {
    const position = plan.columns.findIndex(({ id }) => id === column.id);
    return { ...plan, keyTests: [...(plan.keyTests ?? []), { column: position, keySet: set }] };
  }
  if (plan.kind === 'filter' || plan.kind === 'project') {
    const below = plan.kind === 'filter' ? column : plan.items.find((item) => item.column.id === column.id)?.expression;
    const input = below?.kind === 'column' ? sifting(plan.input, below, set) : undefined;
    return input && { ...plan, input };
  }
  if (plan.kind === 'union') {
    const position = plan.columns.findIndex(({ id }) => id === column.id);
    const members = mapList(plan.members, (member) =>
      changed(member, { plan: sifting(member.plan, present(member.columns[position]), set) ?? member.plan }),
    );
    return members === plan.members ? undefined : { ...plan, members };
  }
  if (!isHashJoin(plan) || plan.type === 'full' || (plan.type !== 'inner' && plan.hashesLeft)) return undefined;
  const side = probeSideOf(plan);
  const probe = outputsOf(plan[side]).has(column.id) ? sifting(plan[side], column, set) : undefined;
  return probe && { ...plan, [side]: probe };
}
