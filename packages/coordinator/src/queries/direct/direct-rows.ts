// The result of a small query with no plan, no task and no DuckDB: a row by its unique key, a few constants or staged rows.
import type { ClusterState } from '@colonnade/catalog';
import { type Batch, batchOfValues, cellAt, chunkOf } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import {
  type Branch,
  type Call,
  type Expression,
  elementOf,
  foldCall,
  isVolatile,
  lacksLength,
  type Plan,
  type Provided,
  positionOf,
  someTermOfPlan,
  typesOf,
} from '@colonnade/sql';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { callsSequences, noteReads, stage } from '../run-query.ts';
import { chainOf, computing, evaluated, type Row } from './evaluate.ts';
import { MOST_BYTES, rowByKey } from './row-by-key.ts';
import { soughtKey } from './sought-key.ts';

const MOST_CELLS = 1000;

/** Only the planner carries the padding of a `char` that has no length. A comparison or another `char` does not show it. */
function mayShowPadding({ type, args }: Call): boolean {
  return type.kind !== 'boolean' && type.kind !== 'char' && args.some((arg) => lacksLength(elementOf(arg.type)));
}

/** A call on constants that has not been folded may be an error, even if no row comes to it. */
function takesQuery(term: Expression): boolean {
  if (term.kind !== 'call') return term.kind === 'subquery';
  if (term.name === 'raise') return false;
  if (mayShowPadding(term)) return true;
  return isVolatile(term) || (term.args.every(({ kind }) => kind === 'literal') && !foldCall(term));
}

/**
 * Gives nothing if it takes a query. `state` must be one between statements, since within one a key may be there twice.
 * `looksUp` lets it ask a node for the row.
 */
export async function directRows(
  context: ReadContext,
  query: Branch,
  state: ClusterState,
  looksUp = true,
): Promise<Batch[] | undefined> {
  const given = await rowsOfLeaf(context, query.plan, state, looksUp);
  const rows = given && evaluated(query, given);
  if (!rows) return undefined;
  noteReads(context, query.plan);
  return rows.length > 0 ? [batchOfValues(typesOf(query), rows)] : [];
}

/** As `stage`, with the same care for `state`. */
export async function stageDirectly(context: ReadContext, query: Branch, state: ClusterState): Promise<Stage> {
  const batches = await directRows(context, query, state);
  if (!batches) return stage(context, query, state);
  const rows = context.stages.create(typesOf(query));
  rows.add(batches);
  return rows;
}

async function rowsOfLeaf(
  context: ReadContext,
  plan: Plan,
  state: ClusterState,
  looksUp: boolean,
): Promise<Row[] | undefined> {
  const [leaf, ...above] = chainOf(plan);
  const isPlain = (): boolean => !someTermOfPlan(plan, takesQuery) && !callsSequences(plan);
  if (leaf.kind === 'scan') {
    const key = soughtKey(state, leaf, above);
    return key && isPlain() ? rowByKey(context, state, key, looksUp) : undefined;
  }
  if (leaf.kind === 'provided') return isPlain() ? stagedRows(context, leaf) : undefined;
  if (leaf.kind !== 'values' || leaf.rows.length * leaf.columns.length > MOST_CELLS || !isPlain()) return undefined;
  return leaf.rows.map((row) =>
    computing(
      leaf.columns.map((column, at) => ({ column, expression: present(row[at]) })),
      () => undefined,
    ),
  );
}

async function stagedRows({ stages }: ReadContext, leaf: Provided): Promise<Row[] | undefined> {
  const staged = stages.find(leaf.name);
  await staged?.ready();
  if (!staged || staged.rows * staged.types.length > MOST_CELLS) return undefined;
  if (staged.batches.reduce((bytes, { body }) => bytes + body.length, 0) > MOST_BYTES) return undefined;
  return staged.batches.flatMap((batch) => {
    const { columns } = chunkOf(batch, staged.types);
    return Array.from({ length: batch.rows }, (_, row): Row => {
      return ({ id, type }) => {
        const column = columns[present(leaf.sources[positionOf(leaf, id)])];
        return column && cellAt(column, type, row);
      };
    });
  });
}
