// A remote fragment's rows: narrowed by the keys that it was promised, and finished on the coordinator.
import { BOOLEAN, type ScalarType, TEXT, type Value } from '@colonnade/catalog';
import { type Batch, chunkOf, type Input, type Kernel, textsOf } from '@colonnade/kernel';
import type { Fragment, RemoteQuery, RemoteWork, Site } from '@colonnade/planner';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  and,
  type Branch,
  type Column,
  coerce,
  type Environment,
  type Expression,
  isNull,
  literal,
  not,
  type Plan,
  parseValue,
  printPlan,
  typesOf,
} from '@colonnade/sql';
import { wholeChunks } from '../worker/inbox.ts';
import type { RemoteSites } from './remote-sites.ts';

/** Beyond these, a list of keys costs a server more than sending its rows would. */
const MAX_KEYS = 100_000;
const MAX_KEY_BYTES = 4 * 2 ** 20;

export interface RemoteRun {
  readonly work: RemoteWork;
  readonly remotes: RemoteSites;
  readonly kernel: Kernel;
  /** The plan's only fragment on that site. */
  readonly alone: boolean;
  /** All that another fragment has gathered, and its one column. */
  keysOf(fragment: number): Promise<{ readonly column: Column; readonly batches: readonly Batch[] }>;
}

export async function* remoteRows(fragment: Fragment, run: RemoteRun, signal: AbortSignal): AsyncGenerator<Batch> {
  const site = present(fragment.sites[0]);
  const tests: Expression[] = [];
  for (const { key, fragment: from } of fragment.keyFilters ?? []) {
    const { column, batches } = await run.keysOf(from);
    const values = await keyValues(column, batches, run, signal);
    if (values?.length === 0) return;
    if (!values) continue;
    const args = [key, ...values.map((value) => literal(column.type, value))];
    const condition: Expression = { kind: 'call', name: 'in', args, type: BOOLEAN };
    if (site.kind === 'remote' && site.dialect.computes(and([...tests, condition]))) tests.push(condition);
  }
  const { searches, query } = run.work(tests);
  const read = (one: RemoteQuery): AsyncGenerator<Batch> =>
    rowsOf(one, site, { ...run, alone: run.alone && searches.length === 0 }, signal);
  for (const search of searches) {
    for await (const { rows } of read(search)) if (rows > 0) throw strayRowError(search.member, search.parent);
  }
  yield* read(query);
}

/** It shows no value, since the row may be one that a view hides. */
function strayRowError(member: string, parent: string): ColonnadeError {
  return new ColonnadeError('23514', `member "${member}" of "${parent}" has rows outside its bounds`, {
    detail: 'A query that rules the member out by its partition bounds or its checks would miss them.',
    hint: 'Move or delete them at its server, or change the bounds. colonnade check counts them.',
  });
}

async function* rowsOf(
  { sent, finish }: RemoteQuery,
  site: Site,
  run: RemoteRun,
  signal: AbortSignal,
): AsyncGenerator<Batch> {
  for await (const batch of run.remotes.run(site, sent, run.alone, signal)) {
    if (finish) yield* computed(finish, inputOf(sent.columns, [batch]), run, signal);
    else yield batch;
  }
}

function inputOf(columns: readonly Column[], batches: readonly Batch[]): Input {
  const types = columns.map(({ type }) => type);
  return wholeChunks(
    types,
    batches.map((batch) => chunkOf(batch, types)),
  );
}

function computed(branch: Branch, input: Input, { kernel }: RemoteRun, signal: AbortSignal): AsyncGenerator<Batch> {
  const output = typesOf(branch);
  return kernel.run({ sql: printPlan(branch, 'kernel').sql, inputs: [input], output }, signal);
}

/** Undefined if they are too many. */
async function keyValues(
  column: Column,
  batches: readonly Batch[],
  run: RemoteRun,
  signal: AbortSignal,
): Promise<Value[] | undefined> {
  const total = (size: (batch: Batch) => number): number => batches.reduce((sum, batch) => sum + size(batch), 0);
  if (total(({ rows }) => rows) > MAX_KEYS || total(({ body }) => body.length) > MAX_KEY_BYTES) return undefined;
  const text: Column = { ...column, id: -column.id, type: TEXT };
  const keys: Plan = { kind: 'provided', name: '', columns: [column], sources: [0] };
  const plan: Plan = {
    kind: 'project',
    input: { kind: 'filter', input: keys, condition: not(isNull(column)) },
    items: [{ column: text, expression: coerce(column, TEXT, 'explicit', { timeZone: 'UTC' } as Environment) }],
  };
  const texts: (string | null)[][] = [];
  for await (const batch of computed({ plan, columns: [text] }, inputOf([column], batches), run, signal))
    texts.push(textsOf(present(chunkOf(batch, [TEXT]).columns[0])));
  return texts.flat().map((value) => parseValue(present(value), column.type as ScalarType, 'UTC'));
}
