import { type ClusterState, TEXT } from '@colonnade/catalog';
import { decodeBatch, decodeSchema } from '@colonnade/client';
import { Attempts, type QueryContext } from '@colonnade/executor';
import { type Field, type Input, resultSchemaHeader, schemaHeader, textSchemaHeader } from '@colonnade/kernel';
import { type CachedBranch, operatorsIn, type Planner, type PlanOptions, plannerOf } from '@colonnade/planner';
import { present, unsupported } from '@colonnade/protocol';
import {
  asArrowList,
  type Branch,
  type ColumnMaker,
  isBlockersCall,
  isEffectCall,
  isRowLockCall,
  type Plan,
  type Provided,
  presentColumn,
  someTermOfPlan,
  typesOf,
} from '@colonnade/sql';
import type { BindingContext, ReadContext } from '../session/contexts.ts';
import { shareOf } from '../session/role-limits.ts';
import type { Stage } from '../session/stages.ts';
import { fieldsOfRows } from '../statements/result.ts';
import { fenceReads } from './fences.ts';
import { liveViewsOf } from './live-views.ts';
import { sequenceChunk } from './sequences/as-table.ts';

export type NamedBranch = Branch & { readonly names: readonly string[] };

/** Queries made with it read the state as it is now, whatever the statement goes on to change. */
export function queryContext(context: ReadContext, state: ClusterState = context.state): QueryContext {
  const { worker, remotes, signal, newColumn, running } = context;
  return {
    queryId: running.id,
    share: shareOf(context),
    state,
    worker,
    remotes,
    signal,
    newColumn,
    checkReplicas: (plan) => context.checkReplicas(plan.mixedReplicas),
    provide: async (rows) => ({ types: typesOf(rows), chunks: await providedChunks(context, rows) }),
    onQueued(queued) {
      running.usage.queued = queued;
    },
    onRun: (run) => running.usage.add(run, context.rights),
  };
}

async function providedChunks(context: ReadContext, { name, sources }: Provided): Promise<Input['chunks']> {
  const stage = context.stages.find(name);
  await stage?.ready();
  if (stage) return stage.chunks(sources);
  const position = sequenceChunk(context, name);
  if (position) return [{ chunk: position, columns: sources }];
  return [{ chunk: await context.systemChunk(name, sources), columns: [...sources.keys()] }];
}

export function callsSequences(plan: Plan): boolean {
  return someTermOfPlan(plan, (term) => isEffectCall(term) || isBlockersCall(term) || isRowLockCall(term));
}

/** What a transaction must remember of each query that it runs. */
export function noteReads(context: ReadContext, query: Plan): void {
  fenceReads(context, query);
  const block = context.session?.block;
  const reads = (plan: Plan): boolean =>
    plan.kind === 'scan' || (plan.kind === 'provided' && !context.stages.find(plan.name));
  if (block) block.hasRead ||= [...operatorsIn(query)].some(reads);
}

/** A query whose plans are kept has its own `newColumn`, and calls no sequence function. */
export function attemptsAt(
  context: ReadContext,
  query: CachedBranch & { readonly newColumn?: ColumnMaker },
  destination: PlanOptions['destination'],
  state: ClusterState = context.state,
): Attempts {
  noteReads(context, query.plan);
  // Any other state may have other segments than those that the views cover.
  const views = state === context.transaction.state ? liveViewsOf(context) : undefined;
  const planner = (rows: Branch): Planner => plannerOf(rows, destination, query.newColumn ?? context.newColumn, views);
  const settle = async (): Promise<Planner> => planner(await context.withSequenceValues(query, state));
  const hasEffects = !query.plans && callsSequences(query.plan);
  return new Attempts(planner(query), queryContext(context, state), hasEffects ? settle : undefined);
}

export function planFor(context: ReadContext, query: Branch, state?: ClusterState): Attempts {
  return attemptsAt(context, query, 'client', state);
}

export function stage(context: ReadContext, query: Branch, state?: ClusterState): Promise<Stage> {
  return context.stages.create(typesOf(query)).fill(planFor(context, query, state).rows());
}

/** A query with its values as the client has asked for them, and the schema to send before them. */
export function forClient(
  context: BindingContext,
  query: NamedBranch,
  readsShapes = context.request.readsShapes === true,
): Branch & { schema: Uint8Array; fields: Field[] } {
  if (query.columns.length === 0) throw unsupported('a result with no columns');
  const { textValues } = context.request;
  const fields = present(fieldsOfRows(query));
  context.request.onFields?.(fields);
  return {
    ...presented(context, query, textValues, readsShapes),
    fields,
    schema: (textValues ? textSchemaHeader : resultSchemaHeader)(fields),
  };
}

export function presented(context: BindingContext, query: Branch, asText: boolean, readsShapes = true): Branch {
  const items = query.columns.map((column) => {
    const value = presentColumn(column, asText, context.environment);
    const expression = readsShapes ? value : asArrowList(value, query.plan);
    return { column: context.newColumn(column.name, expression.type), expression };
  });
  return { plan: { kind: 'project', input: query.plan, items }, columns: items.map(({ column }) => column) };
}

export type TextRow = readonly (string | null)[];

/** For the coordinator's own questions, whose answers are short. */
export async function textRows(context: ReadContext, query: Branch, state?: ClusterState): Promise<TextRow[]> {
  const schema = decodeSchema(schemaHeader(query.columns.map((_, position) => ({ name: `c${position}`, type: TEXT }))));
  const rows: TextRow[] = [];
  for await (const batch of planFor(context, presented(context, query, true), state).rows()) {
    for (const row of decodeBatch(schema, batch)) rows.push(row.toArray());
  }
  return rows;
}

/** Some row of the query, if it has one. */
export async function firstRow(
  context: ReadContext,
  { plan, columns }: Branch,
  state?: ClusterState,
): Promise<TextRow | undefined> {
  return (await textRows(context, { plan: { kind: 'sort', input: plan, keys: [], limit: 1n }, columns }, state))[0];
}
