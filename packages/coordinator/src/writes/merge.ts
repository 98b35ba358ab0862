import { isWritable, type Table } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import {
  type BindContext,
  bindMerge,
  type InsertTarget,
  type MergeStatement,
  typesOf,
  whenClauses,
} from '@colonnade/sql';
import { labelOf, lookUpTable } from '../names/lookup.ts';
import type { TablePolicies } from '../names/policies.ts';
import { asAtFirst, restartOf } from '../queries/locking/as-at-first.ts';
import { ownQuery } from '../queries/own-query.ts';
import { firstRow, planFor, stage } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { isDivided } from '../tables/partitions.ts';
import { addWritten } from './add-written.ts';
import type { BoundWrite, Done } from './bound-write.ts';
import { ChangedRows } from './changed-rows.ts';
import { joinedAgain } from './first-found.ts';
import { computeGenerated } from './generated.ts';
import { planStage } from './insert-rows.ts';
import { checkPolicies } from './policy-checks.ts';
import { writeStaged } from './store.ts';
import { writeTarget } from './through-views.ts';
import { notChangedSince } from './unchanged-rows.ts';
import { applyChange, queryOfChanges } from './update-delete.ts';

const WRITES = ['insert', 'update', 'delete'] as const;

export function bindMergeStatement(context: WriteContext, statement: MergeStatement, binding: BindContext): BoundWrite {
  const named = lookUpTable(context, statement.table);
  if (named && !isWritable(named) && !isDivided(named)) throw unsupported(`MERGE into ${labelOf(named)}`);
  const writes = WRITES.filter((write) =>
    whenClauses(statement).some(({ commandType }) => commandType === `CMD_${write.toUpperCase()}`),
  );
  const target = writeTarget(context, { ...statement, ...statement.merge }, writes.at(-1) ?? 'select', binding);
  for (const write of writes) target.demand(write);
  const reached = new ChangedRows(context, target.table, writes.includes('update') ? 'update' : 'delete', target.only);
  const unguarded = bindMerge(statement, target.shown, reached.old, binding);
  const joined = context.stages.create(typesOf(unguarded));
  const own = unguarded.actions(joined.name);
  const { readsTarget } = own;
  if (readsTarget) target.demand('select');
  const { policies } = target;
  const guarded =
    policies && bindMerge(statement, underPolicies(target.shown, policies, readsTarget), reached.old, binding);
  const join = guarded ?? unguarded;
  const { actions } = guarded?.actions(joined.name) ?? own;
  const plan: BoundWrite['plan'] = () => {
    const query = { plan: join.plan, columns: join.columns };
    const attempts = planFor(context, query);
    const { state } = context;
    const restart = reached.tables.every(isWritable) ? restartOf(context, query.plan) : undefined;
    const read = restart ? asAtFirst(restart) : state;
    const planned = context.transaction.actions.length;
    const inserts = actions.flatMap((action) =>
      action.kind === 'insert' ? planStage(context, action.rows, read) : [],
    );
    const run = async (): Promise<Done> => {
      if (restart) joined.add((await joinedAgain(context, restart, { query, reached, at: 0 })).batches);
      else await joined.fill(attempts.rows());
      await checkChangedOnce(context, target.table, joined, planned);
      // What is deleted goes first and what is inserted last, so that a key which one row gives up is free for another.
      for (const kind of ['delete', 'update'] as const) {
        for (const action of actions) {
          if (action.kind !== kind) continue;
          const rows = await stage(context, queryOfChanges(action.changes), read);
          await applyChange(context, { kind, target, reached, changes: action.changes, readsTarget, rows, state });
        }
      }
      for (const insert of inserts) {
        const given = await insert.run();
        const rows = policies ? await computeGenerated(context, target.table, given) : given;
        await checkPolicies(context, policies?.written('insert', false), rows, state);
        await addWritten(context, await writeStaged(context, target.table, rows), { cause: 'insert' });
      }
      return { tag: `MERGE ${joined.rows}`, rowCount: joined.rows, state };
    };
    return { attempts, run };
  };
  return { returning: undefined, plan };
}

/** As in PostgreSQL, a row that it finds and may not change is an error. */
function underPolicies(shown: InsertTarget, policies: TablePolicies, readsTarget: boolean): InsertTarget {
  return {
    ...shown,
    visible: readsTarget ? policies.existing('select') : undefined,
    changeable: { update: policies.existing('update'), delete: policies.existing('delete') },
  };
}

async function checkChangedOnce(context: WriteContext, target: Table, joined: Stage, planned: number): Promise<void> {
  const sql = 'SELECT 1 FROM given WHERE c0 IS NOT NULL GROUP BY c0 HAVING count(*) > 1';
  const repeats = joined.rows > 1 && (await firstRow(context, ownQuery(context, sql, { given: joined.relation() })));
  if (!repeats && (await notChangedSince(context, planned, target, joined, 0)).rows === joined.rows) return;
  throw new ColonnadeError('21000', 'MERGE command cannot affect row a second time', {
    hint: 'Ensure that not more than one source row matches any one target row.',
  });
}
