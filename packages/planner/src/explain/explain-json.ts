import { describeExpression } from '@colonnade/sql';
import type { DistributedPlan, Exchange, Fragment } from '../fragments.ts';
import { printFragment } from '../lower/print-fragment.ts';
import { splitRemote } from '../place/finishing.ts';
import { describeKeys, describeOperator, type Figures, type OperatorDescription } from './describe-operator.ts';
import { type ExplainOptions, type TaskMeasurement, totalOf } from './measurements.ts';
import { operatorFigures } from './operator-figures.ts';
import { qualifyNames } from './qualify-names.ts';

export interface Movement {
  /** Rows sent between two processes: the coordinator counts, and the client does not. */
  readonly rowsMoved?: number;
  readonly bytesMoved?: number;
  readonly milliseconds?: number;
}

export interface ExchangeDescription extends Movement {
  readonly kind: 'Gather' | 'Broadcast' | 'Shuffle';
  readonly to: readonly string[];
  readonly keys?: readonly string[];
  readonly order?: string;
  readonly reason: string;
}

export interface FragmentDescription {
  readonly id: number;
  readonly sites: readonly string[];
  readonly plan: OperatorDescription;
  readonly sql?: string;
  readonly keyFilters?: readonly string[];
  readonly exchange?: ExchangeDescription;
  readonly tasks?: readonly TaskMeasurement[];
}

export interface PlanDescription extends Movement {
  readonly fragments: readonly FragmentDescription[];
  readonly prunedMembers: readonly string[];
}

export function explainJson(plan: DistributedPlan, options: ExplainOptions): PlanDescription {
  const measurements = plan.confidential ? undefined : options.measurements;
  const fragments = qualifyNames(plan.fragments);
  const figures = measurements && options.topology && operatorFigures(fragments, measurements.tasks, options.topology);
  return {
    ...(measurements && movementOf(measurements.tasks)),
    ...(options.measurements && { milliseconds: options.measurements.milliseconds }),
    fragments: fragments.map((fragment) => describeFragment(fragment, { ...options, measurements }, figures)),
    prunedMembers: plan.prunedMembers,
  };
}

function movementOf(tasks: readonly TaskMeasurement[]): Movement {
  return {
    rowsMoved: totalOf(tasks, 'rowsMoved'),
    bytesMoved: totalOf(tasks, 'bytesMoved'),
    milliseconds: Math.max(0, ...tasks.map((task) => task.milliseconds)),
  };
}

function describeFragment(
  fragment: Fragment,
  { verbose, measurements }: ExplainOptions,
  figures: Figures,
): FragmentDescription {
  const { id, sites, exchange } = fragment;
  const tasks = measurements?.tasks.filter((task) => task.fragment === id).map(({ profile: _, ...task }) => task);
  const [site] = sites;
  const sql =
    site?.kind === 'remote' ? site.dialect.print(splitRemote(fragment).sent) : verbose && printFragment(fragment).sql;
  const keyFilters = fragment.keyFilters?.map(
    (filter) => `${describeExpression(filter.key)} IN the keys of fragment ${filter.fragment}`,
  );
  return {
    id,
    sites: sites.map((site) => site.name),
    plan: describeOperator(fragment.plan, verbose, figures),
    ...(sql && { sql }),
    ...(keyFilters?.length && { keyFilters }),
    ...(exchange && { exchange: { ...describeExchange(exchange), ...(tasks && movementOf(tasks)) } }),
    ...(tasks && { tasks }),
  };
}

function describeExchange(exchange: Exchange): ExchangeDescription {
  const common = { to: [exchange.to].flat().map((site) => site.name), reason: exchange.reason };
  switch (exchange.kind) {
    case 'gather':
      return { kind: 'Gather', ...common, ...(exchange.order && { order: describeKeys(exchange.order) }) };
    case 'broadcast':
      return { kind: 'Broadcast', ...common };
    case 'shuffle':
      return { kind: 'Shuffle', ...common, keys: exchange.keys.map((key) => key.name) };
  }
}
