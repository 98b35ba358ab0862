// A query that calls `set_config` in its select list.
import type { Node, ResTarget, SelectStmt } from 'libpg-query';
import type { SetConfigStatement } from '../../statement/queries.ts';
import { bodiesOf, bodyIf, builtinName, isStar, refuseClauses } from '../tree.ts';

const PARAMETERS = ['text', 'text', 'bool'];

function argumentsOf({ val }: ResTarget): Node[] | undefined {
  const { funcname, args, over, agg_filter, agg_order, agg_distinct } = bodyIf(val, 'FuncCall') ?? {};
  const isPlain = !(over || agg_filter || agg_order || agg_distinct);
  return builtinName(funcname) === 'set_config' && args?.length === 3 && isPlain ? args : undefined;
}

export function setConfigQuery(tree: SelectStmt, text: string): SetConfigStatement | undefined {
  const targets = bodiesOf(tree.targetList, 'ResTarget');
  const first = targets.findIndex(argumentsOf);
  if (first < 0) return undefined;
  const readsRows = tree.fromClause ?? tree.whereClause ?? tree.withClause;
  const later = JSON.stringify(targets.slice(first + 1));
  refuseClauses({
    'set_config with DISTINCT, grouping, ORDER BY or OFFSET':
      tree.distinctClause ?? tree.groupClause ?? tree.havingClause ?? tree.sortClause ?? tree.limitOffset,
    'set_config beside *': targets.some(isStar),
    'current_setting after set_config in a query with WITH, FROM or WHERE':
      readsRows && later.includes('"current_setting"'),
  });
  // An item that is computed by itself sees what those before it have set.
  const groups = readsRows || tree.limitCount ? [targets] : targets.map((target) => [target]);
  return { kind: 'setConfig', steps: groups.map((group) => stepOf(tree, group, text)) };
}

function stepOf(tree: SelectStmt, targets: readonly ResTarget[], text: string): SetConfigStatement['steps'][number] {
  const places = targets.map((target) =>
    argumentsOf(target) ? { name: target.name ?? 'set_config', val: { A_Const: { isnull: true } } } : target,
  );
  const args = targets.flatMap((target) =>
    (argumentsOf(target) ?? []).map((arg, at) => ({
      val: { TypeCast: { arg, typeName: { names: [{ String: { sval: PARAMETERS[at] } }] } } },
    })),
  );
  const targetList = [...places, ...args].map((target) => ({ ResTarget: target }));
  const calls = targets.flatMap((target, at) => (argumentsOf(target) ? [at] : []));
  return { query: { tree: { ...tree, targetList }, text }, calls };
}
