// `set_config` changes the session, which no site can do. So a query gives its arguments, and the coordinator calls it.

import { type SqlType, TEXT, UNKNOWN } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { type BindContext, bindQuery, coerce, literal, type SetConfigStatement } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { StatementContext } from '../session/contexts.ts';
import { requireSession } from '../session/session.ts';
import { setConfig } from '../settings/settings.ts';
import type { Descriptor } from '../statements/descriptor.ts';
import type { Result } from '../statements/result.ts';
import { forClient, planFor, type TextRow, textRows } from './run-query.ts';

const MAX_ROWS = 1000;

type Step = SetConfigStatement['steps'][number];
type Output = { readonly name: string; readonly type: SqlType };

export const setConfigQuery: Descriptor<SetConfigStatement> = {
  writes: false,
  bind: (_, { steps }, binding) => steps.flatMap((step) => bindStep(step, binding).outputs),
  async run(context, { steps }) {
    const session = requireSession(context.session, 'set_config');
    const before = session.settings;
    try {
      return await run(context, steps);
    } catch (error) {
      if (!session.block) session.settings = before;
      throw error;
    } finally {
      if (!session.block) session.endBlock();
    }
  },
};

function bindStep({ query, calls }: Step, binding: BindContext): ReturnType<typeof bindQuery> & { outputs: Output[] } {
  const bound = bindQuery(query, binding);
  const outputs = bound.columns.map(({ name, type }) => ({ name, type }));
  const own = outputs.slice(0, outputs.length - 3 * calls.length);
  return { ...bound, outputs: own.map((output, at) => (calls.includes(at) ? { ...output, type: TEXT } : output)) };
}

async function run(context: StatementContext, steps: readonly Step[]): Promise<Result> {
  const fields: Output[] = [];
  let rows: TextRow[] = [[]];
  for (const step of steps) {
    const { plan, columns, outputs } = bindStep(step, bindContext(context));
    const limit = BigInt(MAX_ROWS + 1);
    const found = await textRows(context, { plan: { kind: 'sort', input: plan, keys: [], limit }, columns });
    if (found.length > MAX_ROWS) throw new ColonnadeError('54000', `set_config can be called for ${MAX_ROWS} rows`);
    if (steps.length > 1 && found.length !== 1) throw unsupported('set_config beside a set-returning function');
    const [earlier = []] = rows;
    rows = found.map((row) => [...earlier, ...called(context, step, row, outputs.length)]);
    fields.push(...outputs);
  }
  return resultOf(context, fields, rows);
}

function called(context: StatementContext, { calls }: Step, row: TextRow, width: number): TextRow {
  return row.slice(0, width).map((cell, at) => {
    if (!calls.includes(at)) return cell;
    const [name = null, value = null, local] = row.slice(width + 3 * calls.indexOf(at));
    if (name === null) throw new ColonnadeError('22004', 'SET requires parameter name');
    return setConfig(context, name, value, local?.startsWith('t') ?? false);
  });
}

async function resultOf(context: StatementContext, fields: Output[], texts: readonly TextRow[]): Promise<Result> {
  const columns = fields.map(({ name, type }) => context.newColumn(name, type));
  const rows = texts.map((row) =>
    columns.map(({ type }, at) => coerce(literal(UNKNOWN, row[at] ?? null), type, 'explicit', context.environment)),
  );
  const names = fields.map(({ name }) => name);
  const query = forClient(context, { plan: { kind: 'values', columns, rows }, columns, names });
  const batches: Batch[] = [];
  for await (const batch of planFor(context, query).rows()) batches.push(batch);
  return { tag: `SELECT ${rows.length}`, rowCount: rows.length, rows: { schema: query.schema, batches } };
}
