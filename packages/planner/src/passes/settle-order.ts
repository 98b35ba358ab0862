import { BIGINT } from '@colonnade/catalog';
import {
  type Column,
  changed,
  type Generate,
  type Join,
  mapInputs,
  type Plan,
  type Reference,
  type SortKey,
  type Window,
  type With,
} from '@colonnade/sql';
import { hasSubquery, mapSubqueries } from '../analysis/children.ts';
import { freeColumns } from '../analysis/columns.ts';
import { countOf } from '../compose/expressions.ts';
import type { Planning } from '../planning.ts';
import { chainMembers } from './chain-members.ts';
import {
  aggregateInOrder,
  ascending,
  orderAfter,
  orderOfSort,
  projectInOrder,
  type Unordered,
  windowInOrder,
} from './read-in-order.ts';

/**
 * In a bound plan an order holds through the operators above its sort, which is not so once rows move. Afterwards, a
 * result's order is that of a sort under nothing but projects, a limit has its own keys, and no other sort is left.
 */
export function settleOrder(plan: Plan, planning: Planning): Plan {
  return new OrderSettler(planning).ordered(plan);
}

/** It adds the columns of every order that might be wanted. Pruning removes the others. */
class OrderSettler {
  readonly #newColumn: Planning['newColumn'];
  /** The keys of each CTE, which follow its own columns. */
  readonly #cteKeys = new Map<number, readonly SortKey[]>();

  constructor({ newColumn }: Planning) {
    this.#newColumn = newColumn;
  }

  ordered(plan: Plan): Plan {
    if (plan.kind === 'with')
      return changed(plan, { definition: this.#definition(plan), input: this.ordered(plan.input) });
    if (plan.kind === 'project' && !plan.items.some((item) => hasSubquery(item.expression))) {
      return changed(plan, { input: this.ordered(plan.input) });
    }
    const { plan: input, keys } = this.#unordered(plan);
    return keys.length === 0 || input.kind === 'sort' ? input : { kind: 'sort', input, keys };
  }

  #unordered(original: Plan): Unordered {
    const plan = mapSubqueries(original, (subquery) =>
      subquery.mode === 'array' ? this.ordered(subquery.plan) : this.#unordered(subquery.plan).plan,
    );
    if (plan.kind === 'with') {
      const definition = this.#definition(plan);
      const { plan: input, keys } = this.#unordered(plan.input);
      return { plan: changed(plan, { definition, input }), keys };
    }
    if (plan.kind === 'join') return this.#join(plan);
    if (plan.kind === 'union') {
      const sorted = plan.members.map((member) => this.#unordered(member.plan));
      return chainMembers(plan, sorted, this.#newColumn);
    }
    if (plan.kind === 'reference') return this.#reference(plan);
    // A set that reads no row streams in its order, and may be too long to sort.
    if (plan.kind === 'generate' && freeColumns(plan).length > 0) return this.#numbered(plan);
    if (!('input' in plan)) return { plan: mapInputs(plan, (input) => this.#unordered(input).plan), keys: [] };
    const { plan: input, keys } = this.#unordered(plan.input);
    switch (plan.kind) {
      case 'sort': {
        const own = orderOfSort(plan.keys, keys);
        const limits = plan.limit !== undefined || plan.offset !== undefined;
        return { plan: limits ? changed(plan, { input, keys: own }) : input, keys: own };
      }
      case 'project':
        return projectInOrder(changed(plan, { input }), keys);
      case 'filter':
      case 'barrier':
        return { plan: changed(plan, { input }), keys };
      case 'aggregate':
        return { plan: aggregateInOrder({ ...plan, input }, keys), keys: [] };
      case 'window':
        return this.#window({ ...plan, input }, keys);
    }
  }

  #definition({ id, definition }: With): With['definition'] {
    const { plan, keys } = this.#unordered(definition.plan);
    this.#cteKeys.set(id, keys);
    return { plan, columns: [...definition.columns, ...keys.map((key) => key.column)] };
  }

  #reference(reference: Reference): Unordered {
    const own = ({ name, type }: Column): Column => this.#newColumn(name, type);
    const keys = (this.#cteKeys.get(reference.id) ?? []).map((key) => ({ ...key, column: own(key.column) }));
    return { plan: { ...reference, columns: [...reference.columns, ...keys.map((key) => key.column)] }, keys };
  }

  #numbered(generate: Generate): Unordered {
    const ordinality = generate.ordinality ?? this.#newColumn('ordinality', BIGINT);
    return { plan: { ...generate, ordinality }, keys: [ascending(ordinality)] };
  }

  /** A set or a lateral subquery is computed for one row after another, so the order of those rows holds. */
  #join(join: Join): Unordered {
    const [left, plain] = [this.#unordered(join.left), this.#unordered(join.right)];
    const holds = left.keys.length > 0 && (join.lateral || plain.plan.kind === 'generate');
    const right = holds && plain.plan.kind === 'generate' ? this.#numbered(plain.plan) : plain;
    const plan = changed(join, { left: left.plan, right: right.plan });
    if (!holds || right.keys.length === 0) return { plan, keys: holds ? left.keys : [] };
    // The sets of rows that tie must not mix.
    const total = this.#withoutTies(left);
    return { plan: { ...plan, left: total.plan }, keys: [...total.keys, ...right.keys] };
  }

  /** Rows that tie must leave a window in the order in which its functions saw them. */
  #window(window: Window, keys: readonly SortKey[]): Unordered {
    if (windowInOrder(window, keys) === window) return { plan: window, keys: orderAfter(window, keys) };
    const total = this.#withoutTies({ plan: window.input, keys });
    return { plan: windowInOrder({ ...window, input: total.plan }, total.keys), keys: orderAfter(window, total.keys) };
  }

  #withoutTies({ plan, keys }: Unordered): Unordered {
    const tie = this.#newColumn('row_number', BIGINT);
    const functions = [{ column: tie, call: { ...countOf(), name: 'row_number' } }];
    const partition = keys.map((key) => key.column);
    return { plan: { kind: 'window', input: plan, partition, order: [], functions }, keys: [...keys, ascending(tie)] };
  }
}
