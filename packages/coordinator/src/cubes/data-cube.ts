import {
  type CubeTable,
  childrenOf,
  type DataCube,
  hasSegments,
  isColumnKey,
  type Table,
  withHiddenColumns,
} from '@colonnade/catalog';
import { type Answer, columnOf, Facts, modelOf, planAnswer, type Question } from '@colonnade/cube';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { type Branch, quoteIdentifier } from '@colonnade/sql';
import { relationOf } from '../names/relations.ts';
import { boundOnce } from '../queries/bound-selects.ts';
import { ownQuery } from '../queries/own-query.ts';
import { firstRow, presented } from '../queries/run-query.ts';
import type { BindingContext, ReadContext } from '../session/contexts.ts';
import { answerOf, type Explain, type OpenCube } from './answers.ts';
import { tablesOf } from './lookup.ts';

/** The caller has checked the privileges. */
export function factsOf(context: BindingContext, cube: DataCube): Facts {
  return new Facts(context.state, cube, (table) => scan(context, table));
}

function scan(context: BindingContext, table: Table): Branch {
  const hasRowIds = hasSegments(table) && !table.materialized?.live && childrenOf(context.state, table.id).length === 0;
  return ownQuery(context, 'SELECT * FROM given', {
    given: relationOf(context, hasRowIds ? withHiddenColumns(table) : table),
  });
}

/** The times are those of all the table's writes, which the plan would show. */
function checkShowsWrites(context: BindingContext, cube: DataCube): void {
  const facts = present(tablesOf(context, cube)[0]);
  if (context.rights.isUnderPolicies(facts))
    throw unsupported(`the time of the last write to "${facts.name}", for a reader under its row-level security,`);
}

export function openDataCube(context: ReadContext, cube: DataCube, explain: Explain): OpenCube {
  const checkKeys = keyChecker(context, cube);
  const ask = async (question: Question): Promise<Answer> => {
    if (question.measures.some(({ aggregate }) => aggregate === 'timestamp')) {
      checkShowsWrites(context, cube);
      context.readsMoment = true;
    }
    const query = boundOnce(context, JSON.stringify([cube.id, question]), () => {
      const facts = factsOf(context, cube);
      return {
        ...presented(context, planAnswer(question, facts, context.newColumn), true),
        dimensions: facts.dimensions,
      };
    });
    await checkKeys(query.dimensions);
    return answerOf(context, query, explain);
  };
  return { model: modelOf(context.state, cube), ask };
}

/** Checks, once for each of the dimensions that it is given, that a fact matches at most one row there. */
export function keyChecker(context: ReadContext, cube: DataCube): (dimensions: readonly string[]) => Promise<unknown> {
  const checks = new Map<CubeTable, Promise<void>>();
  return (dimensions) => {
    const joined = cube.tables.slice(1).filter(({ dimension }) => dimensions.includes(dimension));
    for (const table of joined) checks.set(table, checks.get(table) ?? checkKey(context, cube, table));
    return Promise.all(joined.map((table) => checks.get(table)));
  };
}

async function checkKey(context: ReadContext, cube: DataCube, { dimension, table: id, on }: CubeTable): Promise<void> {
  const { state } = context;
  const table = present(state.tables.get(id));
  const declared =
    hasSegments(table) && (table.partitionBy || childrenOf(state, id).length === 0)
      ? table.indexes.filter(isColumnKey)
      : [];
  if (declared.some(({ columns }) => columns.every((column) => on.some((pair) => pair.column === column)))) return;
  const names = on.map(({ column }) => columnOf(state, cube, { dimension, column }).name);
  const key = names.map(quoteIdentifier);
  const sql = `SELECT 1 FROM given WHERE ${key.map((name) => `${name} IS DISTINCT FROM NULL`).join(' AND ')} GROUP BY ${key} HAVING count(*) > 1`;
  if (!(await firstRow(context, ownQuery(context, sql, { given: relationOf(context, table) })))) return;
  throw new ColonnadeError(
    '21000',
    `"${table.name}" has several rows with one value of (${names.join(', ')}), so cube "${cube.name}" would count facts twice`,
    {
      hint: 'Remove the repeats, and make those columns its primary key.',
    },
  );
}
