// A plan that only filters and computes, over a few rows that are at hand. Each call is folded, as one on constants is.
import type { Cell } from '@colonnade/kernel';
import { type Branch, type Column, type Expression, foldCall, type Literal, literal, type Plan } from '@colonnade/sql';

/** Gives nothing for a value that takes a query. That includes any that would fail, so errors have one source. */
export type Row = (column: Column) => Cell | undefined;

/** From the lowest operator, which gives the rows, to the highest. */
export function chainOf(plan: Plan): [leaf: Plan, ...above: Plan[]] {
  const isStep = plan.kind === 'project' || plan.kind === 'filter' || plan.kind === 'sort';
  return isStep ? [...chainOf(plan.input), plan] : [plan];
}

/** `given` are the rows of the chain's leaf. */
export function evaluated({ plan, columns }: Branch, given: readonly Row[]): Cell[][] | undefined {
  let rows: readonly Row[] | undefined = given;
  for (const step of chainOf(plan).slice(1)) rows &&= through(step, rows);
  const cells = rows?.map((row) => columns.map(row));
  return cells?.every((row): row is Cell[] => !row.includes(undefined)) ? cells : undefined;
}

function through(step: Plan, rows: readonly Row[]): readonly Row[] | undefined {
  if (step.kind === 'project') return rows.map((row) => computing(step.items, row));
  if (step.kind === 'sort') return rows.length <= 1 && !step.offset && step.limit !== 0n ? rows : undefined;
  if (step.kind !== 'filter') return undefined;
  const verdicts = rows.map((row) => cellOf(step.condition, row));
  return verdicts.includes(undefined) ? undefined : rows.filter((_, at) => verdicts[at] === true);
}

/** Each item is computed when it is first read. */
export function computing(items: readonly { column: Column; expression: Expression }[], below: Row): Row {
  const known = new Map<number, Cell | undefined>();
  return ({ id }) => {
    if (known.has(id)) return known.get(id);
    const item = items.find(({ column }) => column.id === id);
    const cell = item && cellOf(item.expression, below);
    known.set(id, cell);
    return cell;
  };
}

function cellOf(expression: Expression, row: Row): Cell | undefined {
  if (expression.kind === 'literal') return expression.value;
  if (expression.kind === 'column') return row(expression);
  if (expression.kind === 'subquery') return undefined;
  if (expression.name === 'case') return chosen(expression.args, row);
  const args: Literal[] = [];
  for (const arg of expression.args) {
    const cell = cellOf(arg, row);
    if (cell === undefined || (expression.name === 'coalesce' && cell !== null)) return cell;
    if (typeof cell === 'object' && cell !== null) return undefined;
    args.push(arg.kind === 'literal' ? arg : literal(arg.type, cell));
  }
  return foldCall({ ...expression, args })?.value;
}

function chosen(arms: readonly Expression[], row: Row): Cell | undefined {
  for (let at = 0; ; at += 2) {
    const [cell, result] = [cellOf(arms[at] as Expression, row), arms[at + 1]];
    if (cell === undefined || !result) return cell;
    if (cell === true) return cellOf(result, row);
  }
}
