// INSERT … ON CONFLICT, as queries between the staged rows and the table.

import { type ClusterState, dataOf, type Index, type StoredTable } from '@colonnade/catalog';
import { selectColumns } from '@colonnade/kernel';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  and,
  type Branch,
  type bindConflictUpdate,
  type Changes,
  not,
  type Relation,
  type RowPolicies,
} from '@colonnade/sql';
import { numberedNames, numberedRelation, ownQuery } from '../queries/own-query.ts';
import { firstRow, stage } from '../queries/run-query.ts';
import { columnFinder } from '../queries/some-stored-row.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { ruleHolds, rulesAbove } from '../tables/partitions.ts';
import { addWritten } from './add-written.ts';
import { asUpdate } from './constraints/updates.ts';
import { deleteRows } from './delete-rows.ts';
import { isWholeKey, keyNames, sameKey, withKeyColumns } from './key-columns.ts';
import { amongKeys, FEW_KEYS, keysIn, uniqueIndexes } from './keys.ts';
import { checkPolicies } from './policy-checks.ts';
import { writeStaged } from './store.ts';

type BindUpdate = (pairs: Parameters<typeof bindConflictUpdate>[2]) => Changes;

/** What a row that conflicts must pass to be updated, and what its new version must. */
export type ConflictPolicies = Readonly<Record<'existing' | 'written', RowPolicies>>;

/** Each method adds the rows that it inserts or updates to `done`. */
export class Upsert {
  readonly #context: WriteContext;
  readonly #table: StoredTable;
  readonly #rows: Stage;
  readonly #done: Stage;
  readonly #relations: Record<string, Relation>;

  constructor(context: WriteContext, table: StoredTable, rows: Stage, done: Stage) {
    this.#context = context;
    this.#table = table;
    this.#rows = rows;
    this.#done = done;
    const keyed = (relation: Relation): Relation => withKeyColumns(context, table, uniqueIndexes(table), relation);
    this.#relations = { given: keyed(rows.relation()), target: keyed(numberedRelation(table)) };
    context.transaction.resolvesConflicts = true;
  }

  /** With several keys, a row that loses on one frees its others for later rows, so it takes rounds. */
  async doNothing(arbiters: readonly Index[]): Promise<void> {
    for (let first = true; ; first = false) {
      const fresh = await this.#withoutConflict(arbiters, first);
      await this.#insert(fresh);
      if (arbiters.length < 2 || fresh.rows === 0) return;
    }
  }

  /** `planned` is the state from before the statement, which its subqueries read. */
  async doUpdate(bind: BindUpdate, arbiter: Index, planned: ClusterState, policies?: ConflictPolicies): Promise<void> {
    const [context, table] = [this.#context, this.#table];
    const repeats = await this.#hasRepeats(arbiter);
    // A conflict is with the rows that there are now, which an earlier write of the statement may have changed.
    const { state } = context;
    const data = dataOf(state, table.id);
    const id = data === dataOf(planned, table.id) ? table.id : -table.id;
    const both = id === table.id ? planned : { ...planned, data: new Map([...planned.data, [id, data]]) };
    const found = await this.#pairs(arbiter, repeats, id);
    const { plan, columns } = policies ? await this.#checkedPairs(found, policies.existing, both) : found;
    const width = table.columns.length;
    const [existing, excluded] = [columns.slice(0, width), columns.slice(width, 2 * width)];
    const changes = bind({ plan, existing, excluded, carried: columns.slice(2 * width) });
    const updated = await stage(
      context,
      { plan: changes.plan, columns: [...changes.columns, ...changes.carried] },
      both,
    );
    await checkPolicies(context, policies?.written, updated, planned);
    if (repeats) await this.#checkChangedOnce(updated, arbiter);
    await this.#checkStaying(updated);
    const fresh = await this.#withoutConflict([arbiter], true);
    const written = await writeStaged(context, table, updated);
    await asUpdate(context, { target: table, rows: updated, assigned: changes.assigned }, async () => {
      await deleteRows(
        context,
        { rows: updated, at: table.columns.length, tables: [table], state },
        'update',
        changes.assigned,
      );
      await addWritten(context, written, { cause: 'update', assigned: changes.assigned });
    });
    this.#done.add(updated.batches.map((batch) => selectColumns(batch, updated.types, [...table.columns.keys()])));
    await this.#insert(fresh);
  }

  /** Whether two given rows have one key, among those that pass `test`. */
  async #hasRepeats(arbiter: Index, test = 'true'): Promise<boolean> {
    const [context, table] = [this.#context, this.#table];
    const sql = `SELECT 1 FROM given g WHERE ${isWholeKey(table, arbiter)} AND ${test}
      GROUP BY ${keyNames(table, arbiter)} HAVING count(*) > 1`;
    return this.#rows.rows > 1 && Boolean(await firstRow(context, ownQuery(context, sql, this.#relations)));
  }

  /** PostgreSQL takes the rows in turn. A key may come again until a row with it has been inserted or updated. */
  async #checkChangedOnce(updated: Stage, arbiter: Index): Promise<void> {
    const { plan: input, columns } = updated.branch(this.#context.newColumn);
    const plan = { kind: 'filter', input, condition: present(columns.at(-1)) } as const;
    const isNew = `NOT EXISTS (SELECT FROM target t WHERE ${this.#sameKey(arbiter)})`;
    if ((await firstRow(this.#context, { plan, columns })) || (await this.#hasRepeats(arbiter, isNew)))
      throw new ColonnadeError('21000', 'ON CONFLICT DO UPDATE command cannot affect row a second time');
  }

  async #checkStaying(updated: Stage): Promise<void> {
    const [context, table] = [this.#context, this.#table];
    if (!table.partition || updated.rows === 0) return;
    const { plan: input, columns } = updated.branch(context.newColumn, 0, table.columns.length);
    const rules = rulesAbove(context.state, table);
    const condition = not(and(rules.map((rule) => ruleHolds(context, rule, columnFinder(table, columns)))));
    if (await firstRow(context, { plan: { kind: 'filter', input, condition }, columns }))
      throw unsupported('an ON CONFLICT DO UPDATE that moves a row to another partition');
  }

  /** They are staged first, so that nothing of DO UPDATE, not even its WHERE, is evaluated on a hidden row. */
  async #checkedPairs(pairs: Branch, policies: RowPolicies, state: ClusterState): Promise<Branch> {
    const staged = await stage(this.#context, pairs, state);
    await checkPolicies(this.#context, policies, staged, state, 'conflicting');
    return staged.branch(this.#context.newColumn);
  }

  /**
   * Each row that exists, the one that conflicts with it, and its id and segment. With `repeats`, a last column says whether
   * the key comes again. The table's rows are read under `id`.
   */
  async #pairs(arbiter: Index, repeats: boolean, id: number): Promise<Branch> {
    const [context, table] = [this.#context, this.#table];
    const parameters: string[] = [];
    const of = (alias: string): string[] => numberedNames(table).map((name) => `${alias}.${name}`);
    const again = repeats ? ', g.place < max(g.place) OVER (PARTITION BY row_id)' : '';
    const sql = `SELECT ${of('t')}, ${of('g')}, row_id, segment${again} FROM given g JOIN ${await this.#candidates(arbiter, parameters)} t ON ${this.#sameKey(arbiter)}`;
    const target = withKeyColumns(context, table, uniqueIndexes(table), numberedRelation({ ...table, id }));
    return ownQuery(context, sql, { ...this.#relations, target }, parameters);
  }

  /** The rows that have no key of the table's, and are the first with each of their keys. */
  async #withoutConflict(arbiters: readonly Index[], firstRound: boolean): Promise<Stage> {
    const table = this.#table;
    const parameters: string[] = [];
    // A row with no whole key never conflicts, not even with itself once it is in.
    const free = [firstRound ? 'true' : `(${arbiters.map((index) => isWholeKey(table, index)).join(' OR ')})`];
    for (const index of arbiters)
      free.push(
        `NOT EXISTS (SELECT FROM ${await this.#candidates(index, parameters)} t WHERE ${this.#sameKey(index)})`,
      );
    const turns = arbiters.map(
      (index, at) =>
        `row_number() OVER (PARTITION BY ${[...keyNames(table, index), ...(index.where ? [isWholeKey(table, index)] : [])]} ORDER BY place) AS turn${at}`,
    );
    const firsts = arbiters.map((index, at) => `(turn${at} = 1 OR (${isWholeKey(table, index)}) IS NOT TRUE)`);
    const sql = `SELECT ${numberedNames(table)} FROM (SELECT ${['*', ...turns]} FROM given g WHERE ${free.join(' AND ')})
      WHERE ${['true', ...firsts].join(' AND ')} ORDER BY place`;
    return stage(this.#context, ownQuery(this.#context, sql, this.#relations, parameters));
  }

  async #candidates(index: Index, parameters: string[]): Promise<string> {
    if (this.#rows.rows > FEW_KEYS) return 'target';
    const keys = await keysIn(this.#context, this.#table, index, this.#rows.relation());
    return `(SELECT * FROM target WHERE ${amongKeys(this.#table, index, keys, parameters)})`;
  }

  #sameKey(index: Index): string {
    return sameKey(this.#table, index, 't', 'g');
  }

  async #insert(rows: Stage): Promise<void> {
    await addWritten(this.#context, await writeStaged(this.#context, this.#table, rows), { cause: 'insert' });
    this.#done.add(rows.batches);
  }
}
