import type { DistributedPlan } from '../fragments.ts';
import { type OperatorDescription, shortList } from './describe-operator.ts';
import { type ExchangeDescription, explainJson, type FragmentDescription, type Movement } from './explain-json.ts';
import type { ExplainOptions, TaskMeasurement } from './measurements.ts';

/** The lines of EXPLAIN: the fragments in the order in which they run. */
export function explainText(plan: DistributedPlan, options: ExplainOptions): string[] {
  const description = explainJson(plan, options);
  const { fragments, prunedMembers } = description;
  return [
    ...fragments.flatMap(fragmentLines),
    ...(prunedMembers.length > 0 ? [`Pruned members: ${shortList(prunedMembers)}`] : []),
    ...(options.measurements ? [`Total: ${movement(description)}`] : []),
  ];
}

function fragmentLines({ id, sites, plan, sql, keyFilters = [], exchange, tasks = [] }: FragmentDescription): string[] {
  const body = [
    ...operatorLines(plan, ''),
    ...(sql ? [`SQL: ${sql}`] : []),
    ...keyFilters.map((filter) => `Key filter: ${filter}`),
    ...tasks.map(taskLine),
    ...(exchange ? [exchangeLine(exchange)] : []),
  ];
  return [`Fragment ${id} on ${sites.join(', ')}`, ...body.map((line) => `  ${line}`)];
}

function operatorLines(description: OperatorDescription, indent: string): string[] {
  const { operator, detail, inputs } = description;
  return [
    `${indent}${operator} ${detail}`.trimEnd() + figures(description),
    ...inputs.flatMap((input) => operatorLines(input, `${indent}  `)),
  ];
}

function figures({ estimatedRows, rows, milliseconds = 0 }: OperatorDescription): string {
  if (estimatedRows === undefined) return '';
  const measured = rows === undefined ? '' : `; actual ${count(rows)}, ${time(milliseconds)}`;
  return `  (estimated ${counted(estimatedRows, 'row', 'rows')}${measured})`;
}

function exchangeLine(exchange: ExchangeDescription): string {
  const { kind, to, keys, order, reason, rowsMoved } = exchange;
  const how = keys ? ` by ${keys.join(', ')}` : order ? ` in order of ${order}` : '';
  return `=> ${kind}${how} to ${to.join(', ')}: ${reason}${rowsMoved === undefined ? '' : ` (${movement(exchange)})`}`;
}

function taskLine({ site, rows, bytes, milliseconds, batchesRead, batchesPruned }: TaskMeasurement): string {
  const batches = batchesRead + batchesPruned;
  const scanned = batches > 0 ? `; ${count(batchesPruned)} of ${counted(batches, 'batch', 'batches')} pruned` : '';
  return `On ${site}: ${counted(rows, 'row', 'rows')}, ${size(bytes)}, ${time(milliseconds)}${scanned}`;
}

function movement({ rowsMoved, bytesMoved = 0, milliseconds = 0 }: Movement): string {
  if (rowsMoved === undefined)
    return `${time(milliseconds)}; no counts, since they would tell of rows that a view hides`;
  return `${counted(rowsMoved, 'row', 'rows')} moved, ${size(bytesMoved)}, ${time(milliseconds)}`;
}

const count = (value: number): string => value.toLocaleString('en-US');
const counted = (value: number, one: string, many: string): string => `${count(value)} ${value === 1 ? one : many}`;
const time = (milliseconds: number): string => `${milliseconds.toFixed(1)} ms`;

function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
