import { hasSegments } from '@colonnade/catalog';
import {
  type Aggregate,
  type Column,
  describeAggregate,
  describeExpression,
  inputsOf,
  isAlike,
  isSliced,
  type Plan,
  type Scan,
  type Sort,
  type SortKey,
} from '@colonnade/sql';
import { subqueriesOf } from '../analysis/children.ts';
import { isTrue } from '../analysis/conditions.ts';
import { type Item, isPartial, passesOn } from '../compose/operators.ts';
import type { OperatorFigures } from './operator-figures.ts';

export type Figures = ReadonlyMap<Plan, OperatorFigures> | undefined;

/** An operator as users are shown it. */
export interface OperatorDescription extends Partial<OperatorFigures> {
  readonly operator: string;
  readonly detail: string;
  /** The fragment that a Receive receives from. */
  readonly fragment?: number;
  readonly inputs: readonly OperatorDescription[];
}

/** Unless `verbose`, projects that only choose columns are left out. */
export function describeOperator(plan: Plan, verbose: boolean, figures?: Figures): OperatorDescription {
  if (plan.kind === 'project' && !verbose && plan.items.every(keepsName)) {
    const shown = describeOperator(plan.input, verbose, figures);
    const { rows, milliseconds = 0 } = figures?.get(plan) ?? {};
    return rows === undefined ? shown : { ...shown, rows, milliseconds: milliseconds + (shown.milliseconds ?? 0) };
  }
  const [operator, ...details] = headline(plan, verbose);
  const subqueries = subqueriesOf(plan).map((subquery) => ({
    operator: 'Subquery',
    detail: `(${subquery.mode})`,
    inputs: [describeOperator(subquery.plan, verbose, figures)],
  }));
  return {
    operator,
    detail: details.filter((detail) => detail).join(' '),
    ...(plan.kind === 'receive' && { fragment: plan.fragment }),
    ...figures?.get(plan),
    inputs: [...inputsOf(plan).map((input) => describeOperator(input, verbose, figures)), ...subqueries],
  };
}

const keepsName = ({ column, expression }: Item): boolean =>
  expression.kind === 'column' && `.${expression.name}`.endsWith(`.${column.name}`);

const columnNames = (columns: readonly Column[]): string => columns.map((column) => column.name).join(', ');

export function describeKeys(keys: readonly SortKey[]): string {
  const describe = ({ column, descending, nullsFirst }: SortKey): string =>
    `${column.name}${descending ? ' DESC' : ''}${nullsFirst === descending ? '' : ` NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`}`;
  return keys.map(describe).join(', ');
}

const labelled = (label: string, text: string): string => text && `${label} ${text}`;

const JOINS = { inner: 'Join', left: 'Left join', full: 'Full join', semi: 'Semi join', anti: 'Anti join' };

function headline(plan: Plan, verbose: boolean): [string, ...string[]] {
  switch (plan.kind) {
    case 'scan':
      return describeScan(plan);
    case 'provided':
      return ['Scan', plan.name, `(${columnNames(plan.columns)})`];
    case 'receive':
      return ['Receive', `from fragment ${plan.fragment}`];
    case 'values':
      return ['Values', `(${plan.rows.length} ${plan.rows.length === 1 ? 'row' : 'rows'})`];
    case 'generate':
      return ['Generate', plan.calls.map(describeExpression).join(', ')];
    case 'filter':
      return ['Filter', describeExpression(plan.condition)];
    case 'project': {
      const shown = plan.items.filter((item) => verbose || !passesOn(item));
      const describe = (item: Item): string =>
        keepsName(item) ? item.column.name : `${describeExpression(item.expression)} AS ${item.column.name}`;
      return ['Project', shown.map(describe).join(', ')];
    }
    case 'join': {
      const condition = isTrue(plan.condition) ? '' : describeExpression(plan.condition);
      return [
        plan.type === 'inner' && !condition ? 'Cross join' : JOINS[plan.type],
        plan.lateral ? 'lateral' : '',
        labelled('on', condition),
        verbose && plan.hashesLeft ? '[hashes the first input]' : '',
      ];
    }
    case 'aggregate':
      return describeGrouping(plan);
    case 'window':
      return [
        'Window',
        plan.functions.map((item) => describeAggregate(item.call)).join(', '),
        labelled('partition by', columnNames(plan.partition)),
        labelled('order by', describeKeys(plan.order)),
      ];
    case 'sort':
      return describeSort(plan);
    case 'barrier':
      return ['Barrier', plan.name];
    case 'union':
      return ['Union all'];
    case 'choice':
      return ['Replica', plan.name];
    case 'setOperation':
      return [plan.operator === 'intersect' ? 'Intersect' : 'Except', plan.all ? 'all' : ''];
    case 'with':
      return ['With', plan.name, `(CTE ${plan.id})`];
    case 'recursion':
      return ['Recursion', plan.name, `(CTE ${plan.id})`];
    case 'reference':
      return ['Read', `CTE ${plan.id}`];
  }
}

function describeScan({ table, sources, shards, splits, bounds = [] }: Scan): [string, ...string[]] {
  const names = (ids: readonly number[]): string =>
    table.columns.flatMap(({ id, name }) => (ids.includes(id) ? name : [])).join(', ');
  const notes = [
    isSliced(table) ? table.slice.note : '',
    hasSegments(table) && table.placement.kind === 'mirror' ? 'mirror' : '',
    labelled(shards?.length === 1 ? 'only shard' : 'only shards', shards?.join(', ') ?? ''),
    splits ? (splits.nodes.length > 0 ? 'in splits' : 'whole') : '',
    labelled('skips files and row groups by', names(splits?.bounds.map((bound) => bound.column) ?? [])),
    labelled('skips batches by', names(bounds.map((bound) => bound.column))),
  ].filter((note) => note);
  const name = isAlike(table) ? shortList(table.alike.map((member) => member.name)) : table.name;
  return ['Scan', name, `(${names(sources)})`, notes.length > 0 ? `[${notes.join('; ')}]` : ''];
}

const MOST_LISTED = 12;

export function shortList(names: readonly string[]): string {
  const more = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function describeGrouping(plan: Aggregate): [string, ...string[]] {
  const distinct = plan.aggregates.length === 0 && !plan.sets;
  const name = distinct ? 'Distinct' : 'Aggregate';
  const groups = plan.sets?.map((set) => `(${columnNames(set)})`).join(', ') ?? columnNames(plan.groups);
  return [
    isPartial(plan) ? `Partial ${name.toLowerCase()}` : name,
    plan.aggregates.map((item) => describeAggregate(item.call)).join(', '),
    distinct ? groups : labelled('by', groups),
  ];
}

function describeSort({ keys, limit, offset }: Sort): [string, ...string[]] {
  const skipped = labelled('offset', `${offset ?? ''}`);
  if (keys.length === 0) return ['Limit', `${limit ?? 'all'}`, skipped];
  return ['Sort', `by ${describeKeys(keys)}`, labelled('limit', `${limit ?? ''}`), skipped];
}
