// A question as a logical plan: whole on a data cube, or as partial aggregates there and their merge on a query cube.
import { BIGINT, INTEGER } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Aggregate,
  type AggregateCall,
  type Branch,
  COUNT_ROWS,
  type Column,
  type ColumnMaker,
  type Expression,
  literal,
  type Plan,
  parseTypeName,
  resolveAggregate,
  splitAggregate,
} from '@colonnade/sql';
import { CUBE_LIMITS } from '../limits.ts';
import { groupedLevels, type Question } from '../question.ts';
import { filtered } from './conditions.ts';
import type { Facts } from './facts.ts';
import { apply, callOf, finished, UTC } from './measures.ts';

type Calls = Aggregate['aggregates'];

interface Inputs {
  readonly plan: Plan;
  /** The grouped levels of each hierarchy, and what each measure aggregates. */
  readonly groups: readonly (readonly Column[])[];
  readonly inputs: readonly Column[];
}

/** Aggregates, and the values that are made of them: the number of facts, and then each measure. */
interface Aggregation {
  readonly calls: Calls;
  readonly results: readonly Expression[];
}

/** Its columns are those of an Answer. */
export function planAnswer(question: Question, facts: Facts, newColumn: ColumnMaker): Branch {
  const { plan, groups, inputs } = inputsOf(question, facts, newColumn);
  const calls = callsOf(question, inputs).map((call) => ({ column: newColumn(call.name, call.type), call }));
  const [count] = calls;
  const results = calls.map((item) => (item.call === COUNT_ROWS ? present(count) : item).column);
  return totals(
    question,
    plan,
    groups,
    { calls: calls.filter(({ column }) => results.includes(column)), results },
    newColumn,
  );
}

/** Grouped by all the levels at once, and by the values that are counted once each. */
export function planPartials(question: Question, facts: Facts, newColumn: ColumnMaker): Branch {
  const { plan, groups, inputs } = inputsOf(question, facts, newColumn);
  const { values, partials } = split(question, inputs, newColumn);
  const keys = [...groups.flat(), ...values];
  return {
    plan: { kind: 'aggregate', input: plan, groups: keys, aggregates: partials },
    columns: [...keys, ...partials.map(({ column }) => column)],
  };
}

/** The answer, from the rows of `planPartials`. `rows` gives a plan that has them in these columns. */
export function planMerge(
  question: Question,
  rows: (columns: readonly Column[]) => Plan,
  newColumn: ColumnMaker,
): Branch {
  const column = ({ name, type }: { name: string; type: string }): Column => newColumn(name, parseTypeName(type));
  const groups = groupedLevels(question).map((levels) => levels.map(column));
  const { values, partials, merge } = split(question, question.measures.map(column), newColumn);
  return totals(
    question,
    rows([...groups.flat(), ...values, ...partials.map((item) => item.column)]),
    groups,
    merge,
    newColumn,
  );
}

function inputsOf(question: Question, facts: Facts, newColumn: ColumnMaker): Inputs {
  const items: { column: Column; expression: Expression }[] = [];
  const computed = (name: string, expression: Expression): Column => {
    const column = newColumn(name, expression.type);
    items.push({ column, expression });
    return column;
  };
  const levels = facts.levels(question);
  const groups = groupedLevels(question).map((some, at) =>
    some.map(({ name }, depth) => computed(name, present(levels[at]?.[depth]))),
  );
  const shared = new Map<Expression, Column>();
  const inputs = question.measures.map((measure) => {
    const input = facts.input(measure);
    const name = measure.source?.column ?? measure.name;
    // The values of a distinct count may become a group, which no other aggregate may read.
    if (measure.aggregate === 'distinct') return computed(name, input);
    shared.set(input, shared.get(input) ?? computed(name, input));
    return present(shared.get(input));
  });
  const input = filtered(facts.plan(), question, levels, newColumn);
  return { plan: { kind: 'project', input, items }, groups, inputs };
}

function callsOf({ measures }: Question, inputs: readonly Column[]): AggregateCall[] {
  return [COUNT_ROWS, ...measures.map((measure, at) => callOf(measure, present(inputs[at])))];
}

/** Both sides split the same calls, and so agree on the columns. */
function split(
  question: Question,
  inputs: readonly Column[],
  newColumn: ColumnMaker,
): { values: Column[]; partials: Calls; merge: Aggregation } {
  const splits = callsOf(question, inputs).map((call) => {
    const column = newColumn(call.name, call.type);
    return splitAggregate(call, newColumn) ?? { partials: [], merges: [{ column, call }], result: column };
  });
  return {
    values: inputs.filter((_, at) => question.measures[at]?.aggregate === 'distinct'),
    partials: splits.flatMap(({ partials }) => partials),
    merge: { calls: splits.flatMap(({ merges }) => merges), results: splits.map(({ result }) => result) },
  };
}

/** Every grain is a grouping set of one aggregate. */
function totals(
  { grains, measures }: Question,
  input: Plan,
  levels: Inputs['groups'],
  { calls, results: [count, ...values] }: Aggregation,
  newColumn: ColumnMaker,
): Branch {
  const groups = levels.flat();
  const sets =
    grains.length > 1 ? grains.map((grain) => levels.flatMap((some, at) => some.slice(0, grain[at]))) : undefined;
  const rolledUp = newColumn('grouping', INTEGER);
  const grouping = sets
    ? [{ column: rolledUp, call: { ...resolveAggregate('grouping', groups, [], UTC), distinct: false, order: [] } }]
    : [];
  const aggregate: Plan = { kind: 'aggregate', input, groups, sets, aggregates: [...calls, ...grouping] };
  // The grand total has a row even with no facts.
  const occupied: Plan = {
    kind: 'filter',
    input: aggregate,
    condition: apply('>', present(count), literal(BIGINT, 0n)),
  };
  const items = [
    ...groups.map((column) => ({ column, expression: column })),
    { column: rolledUp, expression: sets ? rolledUp : literal(INTEGER, 0n) },
    ...measures.map((measure, at) => {
      const expression = finished(measure, present(values[at]));
      return { column: newColumn(measure.name, expression.type), expression };
    }),
  ];
  const plan: Plan = {
    kind: 'sort',
    input: { kind: 'project', input: occupied, items },
    keys: [],
    limit: BigInt(CUBE_LIMITS.tuples.most + 1),
  };
  return { plan, columns: items.map(({ column }) => column) };
}
