// All the parts of a statement are planned before any runs, so each reads the tables as they were before it.

import { present, unsupported } from '@colonnade/protocol';
import {
  type BindContext,
  bindQuery,
  PARTS_SCHEMA,
  type Relation,
  readQuery,
  type SelectStatement,
  takeApart,
  typesOf,
  type WritesInWith,
} from '@colonnade/sql';
import { planFor } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { bindWrite } from './bind-write.ts';
import type { BoundWrite, Done } from './bound-write.ts';

interface Part {
  readonly bound: BoundWrite;
  readonly needs: readonly string[];
  readonly writes: boolean;
  /** What it returns. */
  readonly rows: Stage | undefined;
}

export function bindWritesInWith(context: WriteContext, { whole }: WritesInWith, outer: BindContext): BoundWrite {
  const taken = takeApart(whole.tree);
  const parts = new Map<string, Part>();
  const binding: BindContext = {
    ...outer,
    resolve: (name) =>
      name.schema === PARTS_SCHEMA ? relationOf(name.name, present(parts.get(name.name))) : outer.resolve(name),
  };
  const bind = (tree: typeof whole.tree): BoundWrite => {
    const statement = present(readQuery(tree, whole.text));
    return statement.kind === 'select' ? bindRead(context, statement, binding) : bindWrite(context, statement, binding);
  };
  for (const { name, tree, needs } of taken.parts) {
    const bound = bind(tree);
    const rows = bound.returning && context.stages.create(typesOf(bound.returning));
    parts.set(name, { bound, needs, writes: !('SelectStmt' in tree), rows });
  }
  const main = bind(taken.main.tree);
  const plan: BoundWrite['plan'] = () => {
    const waiting = new Map([...parts].map(([name, { bound }]) => [name, bound.plan()]));
    const { attempts, run: runMain } = main.plan();
    const runParts = async (names: readonly string[]): Promise<void> => {
      for (const name of names) {
        const [planned, { needs, rows }] = [waiting.get(name), present(parts.get(name))];
        if (!planned) continue;
        waiting.delete(name);
        await runParts(needs);
        const { returning, state } = await planned.run();
        if (returning) await rows?.fill(planFor(context, returning, state).rows());
      }
    };
    // The order is PostgreSQL's: what the main statement reads, then that, and then the other writes from the last.
    const run = async (): Promise<Done> => {
      await runParts(taken.main.needs);
      const done = await runMain();
      await runParts([...parts].flatMap(([name, { writes }]) => (writes ? [name] : [])).reverse());
      return done;
    };
    return { attempts, run };
  };
  return { returning: main.returning, plan };
}

function relationOf(name: string, { bound: { returning }, rows }: Part): Relation {
  if (!returning || !rows) throw unsupported(`reading WITH query "${name}", which has no RETURNING clause,`);
  const columns = returning.columns.map(({ type }, at) => ({ name: present(returning.names[at]), type }));
  return { kind: 'provided', schema: '', name, key: rows.name, columns };
}

/** A query, as a write that changes nothing and returns its rows. */
function bindRead(context: WriteContext, { query }: SelectStatement, binding: BindContext): BoundWrite {
  const bound = bindQuery(query, binding);
  const plan: BoundWrite['plan'] = () => {
    const attempts = planFor(context, bound);
    const { state } = context;
    const run = async (): Promise<Done> => {
      const rows = await context.stages.create(typesOf(bound)).fill(attempts.rows());
      const returning = { ...rows.branch(context.newColumn), names: bound.names };
      return { tag: `SELECT ${rows.rows}`, rowCount: rows.rows, returning, state };
    };
    return { attempts, run };
  };
  return { returning: bound, plan };
}
