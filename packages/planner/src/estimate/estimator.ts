import { hasSegments, hasServer } from '@colonnade/catalog';
import type { Aggregate, Branch, Call, Column, Join, Plan, Scan } from '@colonnade/sql';
import { columnsIn, outputsOf } from '../analysis/columns.ts';
import { conjunctsOf, equalityAcross, joinKeys } from '../analysis/conditions.ts';
import { isPartial } from '../compose/operators.ts';
import type { Topology } from '../fragments.ts';
import {
  type ColumnEstimate,
  expressionEstimate,
  keySelectivity,
  matchedShare,
  selectivity,
  valuesLeft,
} from './selectivity.ts';

/** A remote table has no statistics. Taking it for large keeps its rows where they are. */
const REMOTE_ROWS = 1_000_000;
const GUESSED_ROWS = 100;
const GUESSED_GROUPS = 200;

/** Guesses at the sizes of a statement's plans. They choose among right plans, and never decide an answer. */
export class Estimator {
  readonly #topology: Topology;
  readonly #confidential: ReadonlySet<number>;
  readonly #rows = new Map<Plan, number>();
  readonly #columns = new Map<Plan, Map<number, ColumnEstimate | undefined>>();
  readonly #definitions = new Map<number, Branch>();

  /** The least, greatest and commonest values of the `confidential` tables go unused: a reader could find them from the plans chosen. */
  constructor(topology: Topology, confidential: ReadonlySet<number>) {
    this.#confidential = confidential;
    this.#topology = topology;
  }

  /** Makes a CTE known to the references that read it. */
  define(id: number, definition: Branch): void {
    this.#definitions.set(id, definition);
  }

  rows(plan: Plan): number {
    const rows = this.#rows.get(plan) ?? Math.min(Math.max(1, this.#countRows(plan)), Number.MAX_SAFE_INTEGER);
    this.#rows.set(plan, rows);
    return rows;
  }

  /** Undefined for a column that does not come from a stored table. */
  column(plan: Plan, column: Column): ColumnEstimate | undefined {
    const known = this.#columns.get(plan) ?? new Map<number, ColumnEstimate | undefined>();
    this.#columns.set(plan, known);
    if (!known.has(column.id)) {
      const estimate = this.#traceColumn(plan, column);
      known.set(column.id, estimate && { ...estimate, distinct: Math.min(estimate.distinct, this.rows(plan)) });
    }
    return known.get(column.id);
  }

  /** The number of distinct combinations of `columns`. */
  groups(plan: Plan, columns: readonly Column[]): number {
    const byTable = new Map<Scan | undefined, number>();
    for (const column of columns) {
      const estimate = this.column(plan, column);
      const combined = (byTable.get(estimate?.scan) ?? 1) * (estimate?.distinct ?? GUESSED_GROUPS);
      byTable.set(estimate?.scan, estimate ? Math.min(combined, this.rows(estimate.scan)) : combined);
    }
    return Math.min(
      this.rows(plan),
      [...byTable.values()].reduce((product, count) => product * count, 1),
    );
  }

  #countRows(plan: Plan): number {
    switch (plan.kind) {
      case 'scan':
        return hasSegments(plan.table)
          ? this.#shown(plan, this.#topology.statistics(plan.table).rows)
          : (this.#topology.remoteRows?.(plan.table) ?? REMOTE_ROWS);
      case 'values':
        return plan.rows.length;
      case 'filter':
        return this.rows(plan.input) * selectivity(plan.condition, (column) => this.column(plan.input, column));
      case 'project':
      case 'window':
      case 'barrier':
        return this.rows(plan.input);
      case 'join':
        return this.#joinRows(plan);
      case 'aggregate':
        return this.#aggregateRows(plan);
      case 'sort':
        return Math.min(this.rows(plan.input), Number(plan.limit ?? Number.POSITIVE_INFINITY));
      case 'union':
        return plan.members.reduce((sum, member) => sum + this.rows(member.plan), 0);
      case 'choice':
        return Math.min(...plan.members.map((member) => this.rows(member.plan)));
      case 'setOperation':
        return this.rows(plan.left.plan);
      case 'with':
        this.define(plan.id, plan.definition);
        return this.rows(plan.input);
      case 'reference': {
        const definition = this.#definitions.get(plan.id);
        return definition ? this.rows(definition.plan) : GUESSED_ROWS;
      }
      case 'recursion':
        return this.rows(plan.anchor.plan) * GUESSED_ROWS;
      case 'generate':
        return Math.max(...plan.calls.map(seriesLength));
      case 'provided':
      case 'receive':
        return GUESSED_ROWS;
    }
  }

  #aggregateRows(plan: Aggregate): number {
    const groups = (plan.sets ?? [plan.groups]).reduce((sum, set) => sum + this.groups(plan.input, set), 0);
    return isPartial(plan) ? Math.min(this.rows(plan.input), groups * this.#topology.nodes.length) : groups;
  }

  #joinRows(join: Join): number {
    const [left, right] = [this.rows(join.left), this.rows(join.right)];
    const lookUp = (column: Column): ColumnEstimate | undefined => this.#traceColumn(join, column);
    const keys = joinKeys(join).map((key) => ({
      left: expressionEstimate(key.left, lookUp) ?? left,
      right: expressionEstimate(key.right, lookUp) ?? right,
    }));
    const rest = conjunctsOf(join.condition)
      .filter((conjunct) => !equalityAcross(conjunct, outputsOf(join.left)))
      .reduce((share, conjunct) => share * selectivity(conjunct, lookUp), 1);
    const matches = left * right * rest * keySelectivity(keys, (scan) => this.rows(scan));
    return joinedRows(join.type, { left, right, matches, matched: matchedShare(keys) });
  }

  #traceColumn(plan: Plan, column: Column): ColumnEstimate | undefined {
    const within = (branch: Branch | undefined, columns: readonly Column[]): ColumnEstimate | undefined => {
      const source = branch?.columns[columns.findIndex(({ id }) => id === column.id)];
      return branch && source && this.column(branch.plan, source);
    };
    switch (plan.kind) {
      case 'scan':
        return this.#storedColumn(plan, column);
      case 'project': {
        const expression = plan.items.find((item) => item.column.id === column.id)?.expression;
        if (!expression || columnsIn(expression).length !== 1) return undefined;
        return expressionEstimate(expression, (source) => this.column(plan.input, source));
      }
      case 'join':
        return this.column(outputsOf(plan.left).has(column.id) ? plan.left : plan.right, column);
      case 'filter': {
        const estimate = this.column(plan.input, column);
        const listed = valuesLeft(plan.condition, column);
        return estimate && listed < estimate.distinct
          ? { ...estimate, distinct: listed, listed, common: undefined }
          : estimate;
      }
      case 'aggregate': {
        const estimate = this.column(plan.input, column);
        return estimate && { ...estimate, common: undefined };
      }
      case 'window':
      case 'sort':
      case 'barrier':
      case 'with':
        return this.column(plan.input, column);
      case 'union':
      case 'choice': {
        const members: readonly Branch[] = plan.members;
        return members.flatMap((member) => within(member, plan.columns) ?? []).sort((a, b) => b.domain - a.domain)[0];
      }
      case 'reference':
        return within(this.#definitions.get(plan.id), plan.columns);
      default:
        return undefined;
    }
  }

  /** A reader can find a count by seeing where the plan changes, so that of a confidential table is the nearest power of two. */
  #shown({ table }: Scan, count: number): number {
    return this.#confidential.has(table.id) ? 2 ** Math.round(Math.log2(count)) : count;
  }

  #storedColumn(scan: Scan, column: Column): ColumnEstimate | undefined {
    const source = scan.sources[scan.columns.findIndex(({ id }) => id === column.id)];
    const statistics = hasSegments(scan.table)
      ? this.#topology.statistics(scan.table)
      : hasServer(scan.table) && this.#topology.splitStatistics?.(scan.table);
    if (!statistics || source === undefined) return undefined;
    const { rows, columns } = statistics;
    const summary = columns.get(source);
    if (!summary) return undefined;
    const distinct = Math.max(1, this.#shown(scan, summary.distinct));
    const nullShare = this.#shown(scan, summary.nulls) / Math.max(1, this.#shown(scan, rows));
    const common = {
      slots: (summary.common ?? []).map(([slot, count]) => [slot, count / rows] as const),
      nulls: nullShare,
    };
    return {
      scan,
      distinct,
      domain: distinct,
      nullShare,
      ...(!this.#confidential.has(scan.table.id) && { min: summary.min, max: summary.max, common }),
    };
  }
}

function seriesLength({ name, args }: Call): number {
  const [from, to, step] = args.map((arg) => (arg.kind === 'literal' ? Number(arg.value) : Number.NaN));
  const length = (Number(to) - Number(from)) / Number(step) + 1;
  return name.startsWith('generate_series') && Number.isFinite(length) ? length : GUESSED_ROWS;
}

export interface JoinSizes {
  readonly left: number;
  readonly right: number;
  /** The pairs of rows that meet the condition. */
  readonly matches: number;
  /** The share of the left rows whose keys the right side has. */
  readonly matched: number;
}

/** An anti join is seldom written unless it keeps something. */
const LEAST_UNMATCHED = 0.2;

export function joinedRows(type: Join['type'], { left, right, matches, matched }: JoinSizes): number {
  switch (type) {
    case 'inner':
      return matches;
    case 'left':
      return Math.max(left, matches);
    case 'full':
      return Math.max(left + right, matches);
    case 'semi':
      return Math.min(left * matched, matches);
    case 'anti':
      return left * Math.max(LEAST_UNMATCHED, 1 - matched);
  }
}
