import { ColonnadeError, present } from '@colonnade/protocol';
import type { FuncCall, Node, WindowDef } from 'libpg-query';
import { checkComparable, functionKind } from '../../functions/index.ts';
import { at } from '../../parse/position.ts';
import { bodiesOf, refuseClauses } from '../../parse/tree.ts';
import type { Expression, FrameBound } from '../../plan/expression.ts';
import { inClause, type Scope, type WindowUse } from '../scope.ts';
import { ordering } from '../select/order-by.ts';
import { keyOf } from '../terms.ts';
import { bindUse } from './aggregates.ts';
import { checkAllowed, expressionsOfUse, orderKey, refuseWithin, useKey } from './deferred.ts';
import { bindTyped } from './expression.ts';
import { bindFrame, hasFrame } from './frames.ts';

export function bindWindowCall(name: string, tree: FuncCall, scope: Scope): Expression {
  refuseClauses({ [tree.over ? 'WITHIN GROUP with OVER' : `${name} WITHIN GROUP`]: tree.agg_within_group });
  if (!tree.over) throw new ColonnadeError('42809', `window function ${name} requires an OVER clause`);
  refuseClauses({
    'DISTINCT in a window function': tree.agg_distinct,
    'ORDER BY among the arguments of a window function': tree.agg_order,
    'FILTER on a window function that is not an aggregate': tree.agg_filter && functionKind(name) === 'window',
  });
  const call = bindUse(name, tree, scope);
  checkAllowed('windows', scope);
  refuseWithin('the arguments of a window function', expressionsOfUse(call), scope, 'windows', 'sets');
  const { name: whole, refname } = tree.over;
  const definition = whole === undefined ? inherit(tree.over, scope) : namedWindow(whole, scope);
  const window = bindWindow(definition, { ...scope, expanding: scope.expanding || Boolean(whole ?? refname) });
  const { unit, start, end, exclude } = window.frame ?? {};
  const key = `${useKey(call, scope)} ${windowKey(window)} ${unit} ${boundKey(start)} ${boundKey(end)} ${exclude}`;
  return scope.level.windows.add(key, { call, ...window }, () => scope.context.newColumn(name, call.type));
}

/** The WINDOW clause. Each window is bound here for its errors, and again for each call that uses it. */
export function declareWindows(nodes: readonly Node[] | undefined, scope: Scope): void {
  for (const tree of bodiesOf(nodes, 'WindowDef')) {
    at(scope.text, tree.location, () => {
      const name = present(tree.name);
      if (scope.level.namedWindows.has(name)) throw new ColonnadeError('42P20', `window "${name}" is already defined`);
      const definition = inherit(tree, scope);
      bindWindow(definition, scope);
      scope.level.namedWindows.set(name, definition);
    });
  }
}

/** Calls with one key are computed by one operator. */
export function windowKey({ partition, order }: Omit<WindowUse, 'call'>): string {
  return `${partition.map(keyOf)} / ${orderKey(order)}`;
}

function boundKey(bound: FrameBound | undefined): string {
  return bound && 'offset' in bound ? `${bound.kind} ${keyOf(bound.offset)}` : `${bound?.kind}`;
}

function namedWindow(name: string, scope: Scope): WindowDef {
  const definition = scope.level.namedWindows.get(name);
  if (!definition) throw new ColonnadeError('42704', `window "${name}" does not exist`);
  return definition;
}

function inherit(tree: WindowDef, scope: Scope): WindowDef {
  if (tree.refname === undefined) return tree;
  const base = namedWindow(tree.refname, scope);
  const overridden = tree.partitionClause ? 'PARTITION BY' : tree.orderClause && base.orderClause && 'ORDER BY';
  if (overridden) throw new ColonnadeError('42P20', `cannot override ${overridden} clause of window "${tree.refname}"`);
  if (hasFrame(base)) {
    throw new ColonnadeError('42P20', `cannot copy window "${tree.refname}" because it has a frame clause`);
  }
  return { ...tree, partitionClause: base.partitionClause, orderClause: tree.orderClause ?? base.orderClause };
}

function bindWindow(tree: WindowDef, outer: Scope): Omit<WindowUse, 'call'> {
  const scope = inClause(outer, 'window definitions', 'aggregates');
  const partition = (tree.partitionClause ?? []).map((node) => bindTyped(node, scope));
  for (const key of partition) checkComparable(key.type, 'equality');
  const order = bodiesOf(tree.orderClause, 'SortBy').map((sortBy) => ordering(bindTyped(sortBy.node, scope), sortBy));
  return { partition, order, frame: at(scope.text, tree.location, () => bindFrame(tree, order, scope)) };
}
