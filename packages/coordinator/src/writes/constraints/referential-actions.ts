// ON DELETE and ON UPDATE. Each is one statement on the child, joined with the keys that have gone or changed.

import { descriptionOf, type EnforcedKey, isPartitioned, type ReferentialAction } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import { type DeleteStatement, quoteIdentifier, type UpdateStatement } from '@colonnade/sql';
import { bindContext } from '../../names/relations.ts';
import { ownQuery } from '../../queries/own-query.ts';
import { parseOnce } from '../../queries/parse.ts';
import { firstRow, stage, textRows } from '../../queries/run-query.ts';
import type { WriteContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { FEW_KEYS, type Key } from '../keys.ts';
import { bindChangeOf } from '../update-delete.ts';
import { allEqual, endsOf, noneNull } from './key-ends.ts';
import { KeyQueries, stillReferred } from './orphans.ts';
import { keysTouchedBy } from './touched-keys.ts';
import { type Deletion, deletedBy, isDeletion } from './touched-rows.ts';
import { assignsTo, type Update, updateOf } from './updates.ts';

/** `keys` has the old key and then, for an update, the new one. */
interface Effect {
  readonly key: EnforcedKey;
  readonly action: ReferentialAction;
  readonly updates: boolean;
  readonly keys: Stage;
}

/** Goes on in rounds, for as long as the rows that one round changes are themselves referred to. */
export async function runReferentialActions(context: WriteContext, start: number): Promise<void> {
  const { transaction } = context;
  for (let done = start; done < transaction.actions.length; ) {
    const round = transaction.actions.slice(done).filter(isDeletion);
    done = transaction.actions.length;
    const effects: Effect[] = [];
    for (const { key, actions } of keysTouchedBy(context.state, round)) {
      for (const [update, deletions] of groupBy(actions, updateOf)) {
        const action = update ? key.reference.onUpdate : key.reference.onDelete;
        if (!action || (update && !assignsTo(update, endsOf(key).parent))) continue;
        const keys = await stageKeys(context, key, deletions, update);
        if (keys.rows > 0) effects.push({ key, action, updates: update !== undefined, keys });
      }
    }
    for (const effect of effects) if (effect.action !== 'restrict') await changeChildren(context, effect);
    for (const effect of effects) if (effect.action === 'restrict') await restrict(context, effect);
  }
}

function stageKeys(context: WriteContext, key: EnforcedKey, deletions: Deletion[], update?: Update): Promise<Stage> {
  const queries = new KeyQueries(context, key);
  const { parent } = queries.ends;
  const old = parent.keys('o');
  const rows = `(${queries.touched.select(deletedBy(context.state, deletions), parent.names, true)}) o`;
  if (!update)
    return stage(context, queries.bind(`SELECT ${old} FROM ${rows} WHERE ${noneNull(old)}`), queries.touched.state);
  const { columns } = update.target;
  const fresh = parent.names.map((name, at) => {
    const position = columns.findIndex((column) => column.name === name);
    return position < 0 ? present(old[at]) : `n.c${position}`;
  });
  // A key has changed if it is only written otherwise, as -0 is from 0.
  const exact = (value: string, at: number): string =>
    descriptionOf(present(parent.columns[at]).type).equality === 'loose' ? `${value}::text` : value;
  queries.touched.relations.updated = update.rows.relation();
  const sql = `SELECT ${old}, ${fresh} FROM ${rows} JOIN updated n ON n.c${columns.length} = o.row_id
    WHERE ${noneNull(old)} AND (${allEqual(old.map(exact), fresh.map(exact))}) IS NOT TRUE`;
  return stage(context, queries.bind(sql), queries.touched.state);
}

async function fewKeys(context: WriteContext, { key, keys }: Effect): Promise<Key[] | undefined> {
  if (keys.rows > FEW_KEYS) return undefined;
  return (await textRows(context, keys.branch(context.newColumn, 0, key.reference.columns.length))) as Key[];
}

async function restrict(context: WriteContext, effect: Effect): Promise<void> {
  const queries = new KeyQueries(context, effect.key);
  const { parent } = queries.ends;
  const parameters: string[] = [];
  const given = `SELECT ${parent.names.map((_, at) => `c${at} AS k${at}`)} FROM given`;
  const sql = `SELECT * FROM (${given}) g WHERE ${queries.has('child', parent, await fewKeys(context, effect), parameters)}`;
  const relations = { ...queries.touched.relations, given: effect.keys.relation() };
  const referred = await firstRow(context, ownQuery(context, sql, relations, parameters));
  if (referred) throw stillReferred(context, effect.key, referred);
}

/** As in PostgreSQL, the user needs no privilege on the child. */
async function changeChildren(context: WriteContext, effect: Effect): Promise<void> {
  const { key, action, updates, keys } = effect;
  const { child, parent } = endsOf(key);
  const parameters: string[] = [];
  const own = child.names.map((name) => `target.${quoteIdentifier(name)}`);
  const among = child.among(own, parent, await fewKeys(context, effect), parameters);
  const where = `given g WHERE ${among} AND ${allEqual(
    child.compared(own),
    own.map((_, at) => `g.c${at}`),
  )}`;
  const assignments = child.columns.flatMap(({ id, name }, at) => {
    if (!updates && key.reference.setColumns?.includes(id) === false) return [];
    const value = action === 'cascade' ? `g.c${own.length + at}` : action === 'setNull' ? 'NULL' : 'DEFAULT';
    return [`${quoteIdentifier(name)} = ${value}`];
  });
  const sql =
    action === 'cascade' && !updates
      ? `DELETE FROM target USING ${where}`
      : `UPDATE target SET ${assignments} FROM ${where}`;
  const binding = {
    ...bindContext(context, () => keys.relation()),
    parameters: parameters.map((text) => ({ text, type: '' })),
  };
  const written = {
    table: key.child,
    shown: key.child,
    only: isPartitioned(key.child) ? undefined : true,
    demand: () => {},
  };
  await bindChangeOf(context, parseOnce(sql) as UpdateStatement | DeleteStatement, written, binding)
    .plan()
    .run();
}
