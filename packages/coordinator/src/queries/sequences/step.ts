// One step: some calls, made for each row of a plan. The rows are staged, so that they can be counted and numbered.
import type { ClusterState, Draw, Value } from '@colonnade/catalog';
import { batchOfValues } from '@colonnade/kernel';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import {
  type Branch,
  type Column,
  columnsOf,
  type EffectCall,
  type Expression,
  extend,
  literal,
  type Plan,
  TRUE,
} from '@colonnade/sql';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { ownQuery } from '../own-query.ts';
import { firstRow, stage, textRows } from '../run-query.ts';
import type { Move } from './moves.ts';
import { advances, carryOut, operationOf } from './operations.ts';

/** Of the calls that are made one by one: all but `nextval` of a constant. */
const MAX_CALLS = 10_000;

export interface PlacedCall {
  readonly call: EffectCall;
  /** It is made only for the rows where this is true, as within CASE. */
  readonly guard: Expression | undefined;
  /** Takes its value. */
  readonly column: Column;
}

/** With the names that its guard and its arguments have in the stage. */
type StagedCall = PlacedCall & { readonly test: string; readonly args: readonly string[] };

export const constantsOf = ({ args }: EffectCall): Value[] | undefined =>
  args.every((arg) => arg.kind === 'literal') ? args.map(({ value }) => value) : undefined;

/** The plan's rows, in their order, with the calls' columns. */
export async function takeStep(
  context: ReadContext,
  plan: Plan,
  calls: readonly PlacedCall[],
  state: ClusterState,
): Promise<Plan> {
  if (plan.kind === 'values' && calls.every(({ call, guard }) => !guard && constantsOf(call))) {
    const operations =
      plan.rows.length > 0 ? calls.map(({ call }) => operationOf(context, call.name, present(constantsOf(call)))) : [];
    const done = await carryOut(
      context,
      plan.rows.flatMap(() => operations),
    );
    const valuesFor = (row: number) =>
      calls.map(({ call }, at) => literal(call.type, present(done[row * calls.length + at]).value));
    const columns = [...plan.columns, ...calls.map(({ column }) => column)];
    return { kind: 'values', columns, rows: plan.rows.map((row, at) => [...row, ...valuesFor(at)]) };
  }
  const kept = columnsOf(plan);
  const inBulk = calls.every(({ call }) => advances(call.name) && constantsOf(call));
  const asked: { column: Column; expression: Expression }[] = [];
  const ask = (expression: Expression): string =>
    `c${kept.length + asked.push({ column: context.newColumn('argument', expression.type), expression }) - 1}`;
  const staged = calls.map((one) => ({
    ...one,
    test: ask(one.guard ?? TRUE),
    args: inBulk ? [] : one.call.args.map(ask),
  }));
  const rows = await stage(
    context,
    { plan: extend(plan, asked), columns: [...kept, ...asked.map(({ column }) => column)] },
    state,
  );
  const result = await (inBulk ? numbered : oneByOne)(
    context,
    rows,
    staged,
    kept.map((_, at) => `given.c${at}`),
  );
  const columns = [...kept, ...calls.map(({ column }) => column)];
  return {
    kind: 'project',
    input: result.plan,
    items: columns.map((column, at) => ({ column, expression: present(result.columns[at]) })),
  };
}

/** Each sequence is moved once, by as many values as are wanted, and a row's follow from its place. */
async function numbered(
  context: ReadContext,
  rows: Stage,
  calls: readonly StagedCall[],
  kept: readonly string[],
): Promise<Branch> {
  const given = { given: rows.relation() };
  const made = ({ guard, test }: StagedCall): string => (guard ? `coalesce(${test}, false)::integer` : '1');
  const counts = calls.some(({ guard }) => guard)
    ? present(
        await firstRow(
          context,
          ownQuery(context, `SELECT ${calls.map((one) => `sum(${made(one)})`)} FROM given`, given),
        ),
      )
    : calls.map(() => rows.rows);
  const wanted = calls.flatMap((one, at) => {
    const count = BigInt(counts[at] ?? 0);
    const move =
      count > 0n && (operationOf(context, one.call.name, present(constantsOf(one.call))) as Move | undefined);
    return move ? [{ one, count, sequence: move.sequence }] : [];
  });
  const groups = [...groupBy(wanted, ({ sequence }) => sequence)];
  const done = await carryOut(
    context,
    groups.map(([sequence, same]) => ({ sequence, count: same.reduce((sum, { count }) => sum + count, 0n) })),
  );
  const values = new Map<StagedCall, string>();
  for (const [at, [, same]] of groups.entries()) {
    const inRow = same.map(({ one }) => made(one));
    const all = `(${inRow.join(' + ')})`;
    const before = same.some(({ one }) => one.guard)
      ? `sum(${all}) OVER (ORDER BY place) - ${all}`
      : `place * ${same.length}`;
    for (const [turn, { one }] of same.entries()) {
      const value = nthOf(present(done[at]?.draw), `(${[before, ...inRow.slice(0, turn)].join(' + ')})`);
      values.set(one, one.guard ? `CASE WHEN ${one.test} THEN ${value} END` : value);
    }
  }
  const list = [...kept, ...calls.map((one) => values.get(one) ?? 'NULL::bigint')];
  return ownQuery(context, `SELECT ${list} FROM given ORDER BY given.place`, given);
}

function nthOf({ first, increment, ahead, again, period, count }: Draw, nth: string): string {
  const type = (increment < 0n ? -increment : increment) * count < 2n ** 63n ? 'bigint' : 'numeric(38)';
  const from = (start: bigint, steps: string): string =>
    `('${start}'::${type} + '${increment}'::${type} * ${steps})::bigint`;
  if (count <= ahead) return from(first, nth);
  const later = from(again, `((${nth} - ${ahead}) % ${period < count ? period : count})`);
  return ahead === 0n ? later : `CASE WHEN ${nth} < ${ahead} THEN ${from(first, nth)} ELSE ${later} END`;
}

async function oneByOne(
  context: ReadContext,
  rows: Stage,
  calls: readonly StagedCall[],
  kept: readonly string[],
): Promise<Branch> {
  if (rows.rows * calls.length > MAX_CALLS) {
    throw new ColonnadeError('54000', `a query makes at most ${MAX_CALLS} calls of sequence and lock functions`, {
      detail: 'There is no limit on nextval of a constant, unless currval, lastval or setval is beside it.',
    });
  }
  const names = calls.flatMap(({ test, args }) => [test, ...args]);
  const given = rows.relation();
  const asked = await textRows(context, ownQuery(context, `SELECT ${names} FROM given ORDER BY place`, { given }));
  const operations = asked.flatMap((row) => {
    const read = (name: string): string | null => row[names.indexOf(name)] ?? null;
    return calls.map(({ call, test, args }) =>
      read(test)?.startsWith('t') ? operationOf(context, call.name, args.map(read)) : undefined,
    );
  });
  const done = (await carryOut(context, operations)).map(({ value }) => value);
  const results = context.stages.create(calls.map(({ call }) => call.type));
  const values = asked.map((_, row) => done.slice(row * calls.length, (row + 1) * calls.length));
  if (values.length > 0) results.add([batchOfValues(results.types, values)]);
  const list = [...kept, ...calls.map((_, at) => `results.c${at}`)];
  const sql = `SELECT ${list} FROM given JOIN results ON given.place = results.place ORDER BY given.place`;
  return ownQuery(context, sql, { given, results: results.relation() });
}
