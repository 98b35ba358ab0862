import {
  and,
  type Branch,
  type Choice,
  type Column,
  columnsOf,
  mapInputs,
  type Plan,
  type Union,
  type With,
} from '@colonnade/sql';
import { mapSubqueries, mapUpwards } from '../analysis/children.ts';
import { columnsIn, operatorReads } from '../analysis/columns.ts';
import { conjunctsOf } from '../analysis/conditions.ts';
import { picked } from '../compose/operators.ts';

/**
 * Removes the columns that nothing reads, and the work that makes them. With `narrow`, the inputs whose rows may have
 * to move also drop the columns that were needed only further down.
 */
export function pruneColumns(query: Branch, options: { narrow: boolean }): Plan {
  return new ColumnPruner(options.narrow).branch(query).plan;
}

class ColumnPruner {
  readonly #narrow: boolean;
  /** Grows on the way down. Ids are unique, so at each operator it tells which columns are read above. */
  readonly #needed = new Set<number>();
  /** The positions that are read of each CTE. */
  readonly #referenced = new Map<number, Set<number>>();

  constructor(narrow: boolean) {
    this.#narrow = narrow;
  }

  branch<B extends Branch>(branch: B): B {
    this.#need(branch.columns);
    return { ...branch, plan: this.#prune(branch.plan) };
  }

  #need(columns: readonly Column[]): void {
    for (const column of columns) this.#needed.add(column.id);
  }

  /** Keeps the items of any list that stand at the positions of the needed `columns`. */
  #leader(columns: readonly Column[]): <T>(list: readonly T[]) => T[] {
    const kept = columns.map((column) => this.#needed.has(column.id));
    return (list) => list.filter((_, position) => kept[position]);
  }

  #prune(original: Plan): Plan {
    const plan = this.#noteReads(this.#trim(original));
    switch (plan.kind) {
      case 'join': {
        // A lateral right side reads the left's columns, so it goes first.
        const right = this.#movable(plan.right);
        return { ...plan, left: this.#movable(plan.left), right };
      }
      case 'sort':
        return { ...plan, input: this.#movable(plan.input) };
      case 'window':
        return plan.functions.length === 0 ? this.#prune(plan.input) : { ...plan, input: this.#movable(plan.input) };
      case 'union':
      case 'choice':
        return this.#members(plan);
      case 'setOperation':
        return { ...plan, left: this.branch(plan.left), right: this.branch(plan.right) };
      case 'recursion':
        return { ...plan, anchor: this.branch(plan.anchor), step: this.branch(plan.step) };
      case 'with':
        return this.#with(plan);
      case 'reference': {
        const positions = this.#leader(plan.columns)([...plan.columns.keys()]);
        this.#referenced.set(plan.id, new Set([...(this.#referenced.get(plan.id) ?? []), ...positions]));
        return plan;
      }
      default:
        return mapInputs(plan, (input) => this.#prune(input));
    }
  }

  /** Drops those of an operator's own columns that are not needed. */
  #trim(plan: Plan): Plan {
    const isNeeded = (item: { column: Column }): boolean => this.#needed.has(item.column.id);
    switch (plan.kind) {
      case 'scan':
      case 'provided': {
        const keep = this.#leader(plan.columns);
        return { ...plan, columns: keep(plan.columns), sources: keep(plan.sources) };
      }
      case 'values': {
        const keep = this.#leader(plan.columns);
        const columns = keep(plan.columns);
        return columns.length === plan.columns.length ? plan : { ...plan, columns, rows: plan.rows.map(keep) };
      }
      case 'generate':
        return plan.ordinality && !this.#needed.has(plan.ordinality.id) ? { ...plan, ordinality: undefined } : plan;
      case 'project':
        return { ...plan, items: plan.items.filter(isNeeded) };
      case 'window':
        return { ...plan, functions: plan.functions.filter(isNeeded) };
      case 'aggregate': {
        const aggregates = plan.aggregates.filter(isNeeded);
        const oneRow = aggregates.length + plan.groups.length === 0 && !plan.sets;
        return oneRow ? { kind: 'values', columns: [], rows: [[]] } : { ...plan, aggregates };
      }
      default:
        return plan;
    }
  }

  #noteReads(original: Plan): Plan {
    const plan = mapSubqueries(original, (subquery) => {
      if (subquery.mode === 'any') this.#need(columnsIn(subquery.test));
      else if (subquery.mode !== 'exists') this.#need([subquery.column]);
      return this.#prune(subquery.plan);
    });
    this.#need(operatorReads(plan));
    return plan;
  }

  #movable(input: Plan): Plan {
    if (!this.#narrow) return this.#prune(input);
    const columns = columnsOf(input).filter((column) => this.#needed.has(column.id));
    const pruned = this.#prune(input);
    return columnsOf(pruned).length > columns.length ? picked(pruned, columns) : pruned;
  }

  #members(plan: Union | Choice): Plan {
    const keep = this.#leader(plan.columns);
    const prune = <Member extends Branch>(member: Member): Member =>
      this.branch({ ...member, columns: keep(member.columns) });
    const columns = keep(plan.columns);
    if (plan.kind === 'choice') return { ...plan, columns, members: plan.members.map(prune) };
    const members = plan.members.map(({ constraint, ...member }) => {
      const stillRead = (constraint ? conjunctsOf(constraint) : []).filter((conjunct) =>
        columnsIn(conjunct).every((column) => this.#needed.has(column.id)),
      );
      return prune(stillRead.length > 0 ? { ...member, constraint: and(stillRead) } : member);
    });
    return { ...plan, columns, members };
  }

  #with(plan: With): Plan {
    this.#referenced.delete(plan.id);
    const pruned = this.#prune(plan.input);
    const positions = this.#referenced.get(plan.id);
    if (!positions) return pruned;
    const keep = (columns: readonly Column[]): Column[] => columns.filter((_, position) => positions.has(position));
    const input =
      positions.size === plan.definition.columns.length
        ? pruned
        : mapUpwards(pruned, (operator) =>
            operator.kind === 'reference' && operator.id === plan.id
              ? { ...operator, columns: keep(operator.columns) }
              : operator,
          );
    return { ...plan, input, definition: this.branch({ ...plan.definition, columns: keep(plan.definition.columns) }) };
  }
}
