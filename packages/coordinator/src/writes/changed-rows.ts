// The rows that an UPDATE or a DELETE can reach, and the way back for an UPDATE's new ones.

import {
  BIGINT,
  childrenOf,
  INTEGER,
  isWritable,
  type StoredTable,
  sameType,
  type Table,
  type TableColumn,
  unitesMembers,
  withHiddenColumns,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Branch,
  type Column,
  type Expression,
  literal,
  memberConstraints,
  type Plan,
  type Relation,
  separateMembers,
  type TargetRows,
  type Union,
  unionMembers,
} from '@colonnade/sql';
import { bindContext, unguardedRelation, withoutChildren } from '../names/relations.ts';
import { ownQuery } from '../queries/own-query.ts';
import { textRows } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { type Divided, isDivided, partitionsOf } from '../tables/partitions.ts';
import { checkedRows } from './row-rules.ts';
import { splitStage } from './split.ts';
import { planWrite, type Written, writeStaged } from './store.ts';
import { holdersOf, requireWritable } from './targets.ts';

/** After the target's columns, a row carries its id, its segment and its table's position, and then the extra columns. */
const CARRIED = [
  { name: 'row id', type: BIGINT },
  { name: 'segment', type: INTEGER },
  { name: 'table', type: INTEGER },
];
const TABLE_POSITION = 2;

const isSame = (a: TableColumn, b: TableColumn): boolean => a.name === b.name && sameType(a.type, b.type);

export class ChangedRows {
  /** The rows as they are. */
  readonly old: TargetRows;
  /** What they are read from. A table here may stand for several that are stored alike. */
  readonly tables: Table[] = [];
  readonly #context: WriteContext;
  readonly #target: Table;
  readonly #write: 'update' | 'delete';
  /** The columns that only some children have, which an UPDATE through their parent must keep. */
  readonly #extra: TableColumn[] = [];

  constructor(context: WriteContext, target: Table, write: 'update' | 'delete', only: boolean | undefined) {
    this.#context = context;
    this.#target = target;
    this.#write = write;
    const holders = holdersOf(context, target, write, only);
    for (const column of write === 'update' && !isDivided(target) ? holders.flatMap(({ columns }) => columns) : [])
      if (![...target.columns, ...this.#extra].some((other) => isSame(column, other))) this.#extra.push(column);
    const { plan, columns } = only ? this.#rowsOf(target) : this.#rowsUnder(target);
    const width = target.columns.length;
    this.old = { plan, columns: columns.slice(0, width), carried: columns.slice(width) };
  }

  /** Throws if a staged row is one of a foreign table. `at` is the position of the first carried column. */
  async checkStored(rows: Stage, at: number): Promise<void> {
    if (this.tables.every(isWritable)) return;
    const sql = `SELECT DISTINCT c${at + TABLE_POSITION} FROM given`;
    const reached = await textRows(this.#context, ownQuery(this.#context, sql, { given: rows.relation() }));
    for (const [position] of reached) requireWritable(present(this.tables[Number(position)]), this.#write);
  }

  /** A new row goes to the partition that takes it. Under inheritance it stays in its table. */
  async writeNew(rows: Stage): Promise<Written[]> {
    const [context, target] = [this.#context, this.#target];
    if (isDivided(target) || this.tables.length === 1) return writeStaged(context, target, rows);
    const width = target.columns.length;
    const written: Written[] = [];
    const parts = await splitStage(context, rows, (columns) => present(columns[width + TABLE_POSITION]));
    for (const [position, part] of parts) {
      const table = this.tables[position] as StoredTable;
      const { plan, columns } = part.branch(context.newColumn);
      const own = this.#extra.filter((extra) => table.columns.some((column) => isSame(column, extra)));
      const kept = own.map((extra) => present(columns[width + CARRIED.length + this.#extra.indexOf(extra)]));
      const given = { plan, columns: [...columns.slice(0, width), ...kept] };
      const checked = checkedRows(context, table, given, { columns: [...target.columns, ...own] });
      written.push(await planWrite(context, table, checked).write());
    }
    return written;
  }

  /** A union with the constraints that a query's has, so that it is pruned alike. */
  #rowsUnder(table: Table): Branch {
    const context = this.#context;
    if (!unitesMembers(table) && childrenOf(context.state, table.id).length === 0) return this.#rowsOf(table);
    const all = [...this.#target.columns, ...CARRIED, ...this.#extra];
    const columns = all.map(({ name, type }) => context.newColumn(name, type));
    const given = columns.slice(0, this.#target.columns.length);
    const members = unitesMembers(table) ? this.#membersOf(table as Divided, given) : this.#childrenOf(table, given);
    return { plan: { kind: 'union', columns, members }, columns };
  }

  #membersOf(merge: Divided, columns: readonly Column[]): Union['members'] {
    const members = partitionsOf(this.#context.state, merge);
    const constraints = memberConstraints(members, columns, merge, bindContext(this.#context));
    return members.map(({ table }, at) => ({
      ...this.#rowsUnder(table),
      name: table.name,
      constraint: constraints[at],
    }));
  }

  /** A row that will stay in its table must tell which that is, so then each is read by itself. */
  #childrenOf(parent: Table, columns: readonly Column[]): Union['members'] {
    const family = unguardedRelation(this.#context, parent) as Relation & { kind: 'merge' };
    const list = this.#write === 'update' && !isDivided(parent) ? separateMembers : unionMembers;
    return list(family, columns, bindContext(this.#context)).map(({ relation, constraint }) => ({
      ...this.#rowsOf((relation as Relation & { kind: 'table' }).table),
      name: relation.name,
      constraint,
    }));
  }

  #rowsOf(table: Table): Branch {
    const { newColumn } = this.#context;
    const { columns } = table;
    const { plan, read } = this.#scan(table);
    const valueIn = (wanted: TableColumn): Expression =>
      read[columns.findIndex((column) => isSame(column, wanted))] ?? literal(wanted.type, null);
    const [id = literal(BIGINT, null), segment = literal(INTEGER, null)] = read.slice(columns.length);
    const position = literal(INTEGER, BigInt(this.tables.push(table) - 1));
    const values = [...this.#target.columns.map(valueIn), id, segment, position, ...this.#extra.map(valueIn)];
    const items = values.map((expression) => ({
      column: expression.kind === 'column' ? expression : newColumn('table', expression.type),
      expression,
    }));
    return { plan: { kind: 'project', items, input: plan }, columns: items.map(({ column }) => column) };
  }

  /** `read` has the table's columns, and then its hidden ones, if it has any. */
  #scan(table: Table): { plan: Plan; read: readonly Column[] } {
    const context = this.#context;
    if (!isWritable(table)) {
      const { plan, columns } = ownQuery(context, 'SELECT * FROM child', { child: withoutChildren(context, table) });
      return { plan, read: columns };
    }
    const whole = withHiddenColumns(table);
    const read = whole.columns.map(({ name, type }) => context.newColumn(name, type));
    return { plan: { kind: 'scan', table: whole, columns: read, sources: whole.columns.map(({ id }) => id) }, read };
  }
}
