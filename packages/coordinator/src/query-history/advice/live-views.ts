// Live views that would answer frequent aggregates from far fewer rows.
import { findTable, isLive, type StoredTable } from '@colonnade/catalog';
import { topologyOf } from '@colonnade/executor';
import { Estimator, operatorsIn, useViews, type ViewShape, viewShape } from '@colonnade/planner';
import { ColonnadeError, counted, formatSize, groupBy, present } from '@colonnade/protocol';
import { bindTableQuery, type Plan, parseStatement, quoteIfNeeded } from '@colonnade/sql';
import { bindText, describeQuery, queryIn } from '../../definitions/views/describe-query.ts';
import { bindFixed } from '../../definitions/views/live.ts';
import { schemaOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import { shapeIfLive } from '../../queries/live-views.ts';
import type { ReadContext } from '../../session/contexts.ts';
import type { Entry } from '../../session/recording/entry.ts';
import type { Advice } from './advice.ts';

const LEAST_STATEMENTS = 3;
const LEAST_ROWS = 200_000;
/** Of the rows of its largest input. */
const MOST_STORED = 1 / 20;
/** Of the texts that took the longest, since each must be bound. */
const MOST_TRIED = 50;

interface Known {
  readonly table: StoredTable;
  readonly shape: ViewShape;
}

interface Candidate {
  readonly plan: Plan;
  readonly names: readonly string[];
  readonly shape: ViewShape;
  /** The largest that it reads. */
  readonly table: StoredTable;
}

const totalOf = (runs: readonly Entry[], measure: 'ms' | 'bytesRead'): number =>
  runs.reduce((sum, run) => sum + (run[measure] ?? 0), 0);

/** The reader must be allowed to see the entries' texts. */
export function liveViewAdvice(context: ReadContext, entries: readonly Entry[]): Advice[] {
  const { state, database, newColumn } = context;
  const grouping = entries.filter(({ notes, query, mdx }) => notes?.grouped && !mdx && !query.endsWith('…'));
  const frequent = [...groupBy(grouping, ({ query }) => query.replace(/\s*;$/, ''))]
    .filter(([, runs]) => runs.length >= LEAST_STATEMENTS)
    .sort(([, a], [, b]) => totalOf(b, 'ms') - totalOf(a, 'ms'))
    .slice(0, MOST_TRIED);
  if (frequent.length === 0) return [];
  const known = [...state.tables.values()].filter(isLive).flatMap((table): Known[] => {
    const shape = schemaOf(context, table).database === database.id && shapeIfLive(context, table);
    return shape ? [{ table, shape }] : [];
  });
  const taken = new Set<string>();
  return frequent.flatMap(([sql, runs]): Advice[] => {
    const found = candidateOf(context, sql, present(runs.at(-1)?.notes?.grouped));
    const views = known.map((view) => ({ ...view, signature: '', divided: 0 }));
    if (!found || scansIn(useViews(found.plan, views, state, newColumn)) > scansIn(found.plan)) return [];
    known.push(found);
    const { table, names } = found;
    const name = freeName(
      `${table.name.slice(0, 12)}_totals`,
      taken,
      (other) => !!findTable(state, table.schema, other),
    );
    const seen = new Set<string>();
    const columns =
      new Set(names).size < names.length ? ` (${names.map((own) => freeName(own, seen)).join(', ')})` : '';
    const schema = quoteIfNeeded(schemaOf(context, table).name);
    const cost = `${counted(runs.length, 'run')} of one query read ${formatSize(totalOf(runs, 'bytesRead'))}`;
    return [
      {
        problem: `${cost} to aggregate ${schema}.${quoteIfNeeded(table.name)}. A live view would answer it from far fewer rows.`,
        remedy: `CREATE MATERIALIZED VIEW ${schema}.${name}${columns} WITH (refresh = 'always') AS ${sql}`,
      },
    ];
  });
}

const scansIn = (plan: Plan): number => operatorsIn(plan).filter(({ kind }) => kind === 'scan').length;

/** As SQL. */
function freeName(wanted: string, taken: Set<string>, exists = (_: string): boolean => false): string {
  let name = wanted;
  for (let number = 2; taken.has(name) || exists(name); number++) name = `${wanted.slice(0, 19)}_${number}`;
  taken.add(name);
  return quoteIfNeeded(name);
}

/** Nothing unless the reader could make the view, its names mean the tables that were `read`, and it would be small. */
function candidateOf(context: ReadContext, sql: string, read: readonly number[]): Candidate | undefined {
  const { state, newColumn } = context;
  try {
    if (parseStatement(sql).kind !== 'select') return undefined;
    const { stored, isTemporary } = describeQuery(context, sql, (text, own) => bindTableQuery(queryIn(text), own));
    // An admin is not told to adopt a function that its owner could then replace.
    if (isTemporary || stored.sql !== sql || stored.types?.some(({ isFunction }) => isFunction)) return undefined;
    const query = bindFixed(context, (fixed) => bindText(sql, { ...bindContext(fixed), parameters: [] }));
    const shape = viewShape(query, state, newColumn);
    if (!shape.isGrouped || !read.every((id) => shape.inputs.flat().includes(id))) return undefined;
    const topology = topologyOf(context, new Map(), new Set());
    const rowsIn = (ids: readonly number[]): number =>
      ids.reduce((sum, id) => sum + topology.statistics(state.tables.get(id) as StoredTable).rows, 0);
    const largest = shape.inputs.reduce((a, b) => (rowsIn(b) > rowsIn(a) ? b : a));
    const { plan: kept } = shape.rowsOf(-1, { note: '', rowsOf: () => [] });
    const groups = new Estimator(topology, new Set()).rows(kept.kind === 'filter' ? kept.input : kept);
    if (rowsIn(largest) < LEAST_ROWS || groups > rowsIn(largest) * MOST_STORED) return undefined;
    return { plan: query.plan, names: query.names, shape, table: state.tables.get(present(largest[0])) as StoredTable };
  } catch (error) {
    if (error instanceof ColonnadeError) return undefined;
    throw error;
  }
}
