import { type MirroredColumn, type MirroredTable, put, type TableColumn } from '@colonnade/catalog';
import { withGenerations } from '@colonnade/coordinator';
import { ColonnadeError, present } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import { nameOf } from '../postgres/published-tables.ts';
import { lacksNaN } from './column-types.ts';
import { isRetyped, sameColumn } from './compare.ts';
import type { Definer } from './definer.ts';
import { addKeys, dropKeys, lostKeys, place, unshard } from './keys.ts';
import type { ColumnShape } from './shapes.ts';
import type { Step } from './steps.ts';
import type { FollowedTypes } from './types.ts';

const isGenerated = ({ expression }: MirroredColumn): boolean => expression !== undefined;

/** The first columns, as far as the table here has them in that order. The others are added again. */
function inOrder(old: MirroredTable | undefined, columns: readonly ColumnShape[]): readonly ColumnShape[] {
  const ids = columns.map(({ number }) => sameColumn(old, number)?.local ?? 0);
  const end = ids.findIndex((id, at) => id <= (ids[at - 1] ?? 0));
  return end < 0 ? columns : columns.slice(0, end);
}

/** Takes one table from its old definition to the new. Constraints go before its rows change, and come afterwards. */
export class TableChange {
  readonly #definer: Definer;
  readonly #types: FollowedTypes;
  readonly #step: Step;
  readonly #columns: readonly ColumnShape[];
  readonly #retyped: readonly ColumnShape[];
  readonly #dropped: readonly MirroredColumn[];
  readonly #notes = new Map<number, string | undefined>();
  /** The columns that have their value in older rows as a default, for the changes that are older too. */
  readonly #defaulted: string[] = [];

  constructor(definer: Definer, types: FollowedTypes, step: Step) {
    this.#definer = definer;
    this.#types = types;
    this.#step = step;
    const { old, now, nans } = step;
    const hasNaN = (column: ColumnShape): boolean =>
      nans.includes(column.number) ||
      !!sameColumn(old, column.number)?.widened ||
      column.missing.some((value) => value?.includes('NaN'));
    const scaled = now.columns.filter((column) => lacksNaN(types.columnTypes.types, column));
    const widened = scaled.filter((column) => (isGenerated(column) ? scaled.some(hasNaN) : hasNaN(column)));
    this.#columns = now.columns.map((column) => ({ ...column, widened: widened.includes(column) || undefined }));
    this.#retyped = this.#columns.filter((column) => {
      const was = sameColumn(old, column.number);
      return was && (isRetyped(was, column) || was.widened !== column.widened || types.remade.has(column.type));
    });
    const staying = old?.id === now.id ? now.columns : inOrder(old, now.columns);
    const goes = (was: MirroredColumn): boolean => !staying.some(({ number }) => number === was.number);
    this.#dropped = old?.columns.filter((was) => was.local !== undefined && goes(was)) ?? [];
  }

  /** The table here, if a view of it might stand in the way. */
  get upsets(): number[] {
    const { old, now } = this.#step;
    return old && this.#retyped.length + this.#dropped.length + lostKeys(old, now).length > 0 ? [old.target] : [];
  }

  async renameColumns(): Promise<void> {
    const { old, now } = this.#step;
    if (!old) return;
    const taken = now.columns.filter(({ number }) => sameColumn(old, number)).map(({ name }) => name);
    const moving = old.columns.flatMap((was) => {
      const [from, to] = [this.#here(was)?.name, sameColumn(now, was.number)?.name];
      const moves = from !== undefined && (to === undefined ? taken.includes(from) : to !== from);
      return moves ? [{ from, via: `colonnade_moving_${was.local}`, to }] : [];
    });
    const rename = (from: string, to: string): Promise<void> =>
      this.#definer.alter(old.target, `RENAME ${quoteIdentifier(from)} TO ${quoteIdentifier(to)}`);
    for (const { from, via } of moving) await rename(from, via);
    for (const { via, to } of moving) if (to !== undefined) await rename(via, to);
  }

  async begin(): Promise<MirroredTable> {
    const { old, now } = this.#step;
    const target = old?.target ?? (await this.#create());
    const wasSharded = old ? await this.#alter(old) : false;
    await this.#generate(target);
    const table = this.#definer.table(target);
    const columns = this.#columns.map(({ missing: _, ...column }) => ({
      ...column,
      local: table.columns.find(({ name }) => name === column.name)?.id,
      note: this.#notes.has(column.number) ? this.#notes.get(column.number) : sameColumn(old, column.number)?.note,
    }));
    const { id, schema, name, width, stamp, partitions, keys } = now;
    const large = now.large || !!old?.large;
    const made = { id, schema, name, target, width, stamp, partitions, keys, columns, large };
    if (wasSharded || (large && !old?.large && table.placement.kind === 'mirror')) await place(this.#definer, made);
    return made;
  }

  async finish(made: MirroredTable): Promise<void> {
    const { columns } = this.#definer.table(made.target);
    const required = columns.filter(
      ({ id, notNull }) => !notNull && made.columns.some((c) => c.local === id && c.notNull),
    );
    const changes = [
      ...this.#defaulted.map((name) => `ALTER ${quoteIdentifier(name)} DROP DEFAULT`),
      ...required.map(({ name }) => `ALTER ${quoteIdentifier(name)} SET NOT NULL`),
    ];
    if (changes.length > 0) await this.#definer.alter(made.target, changes.join());
    await addKeys(this.#definer, made);
  }

  async #create(): Promise<number> {
    const { now } = this.#step;
    if (this.#definer.holderOf(now) !== undefined) {
      throw new ColonnadeError('42P07', `relation "${now.schema}.${now.name}" already exists`, {
        detail: 'The subscription has to make a table of that name: rename or drop this one.',
      });
    }
    const columns = this.#columns.map((column) => `${quoteIdentifier(column.name)} ${this.#declared(column)}`);
    await this.#definer.makeSchema(now.schema);
    await this.#definer.run(`CREATE TABLE ${nameOf(now)} (${columns}) WITH (shard = all)`);
    return present(this.#definer.holderOf(now));
  }

  /** Gives true if the table has lost its shard key. */
  async #alter(old: MirroredTable): Promise<boolean> {
    const { now, copy } = this.#step;
    const alter = (change: string): Promise<void> => this.#definer.alter(old.target, change);
    const was = (column: ColumnShape): MirroredColumn | undefined => sameColumn(old, column.number);
    await dropKeys(this.#definer, old, now);
    const leaving = [...this.#dropped, ...(copy ? this.#retyped.flatMap((column) => was(column) ?? []) : [])];
    const wasSharded = await unshard(this.#definer, old.target, leaving);
    for (const column of old.columns) {
      const here = this.#here(column);
      // It would stand in the way of a change to what it reads.
      const yields =
        leaving.length + this.#retyped.length > 0 || column.expression !== sameColumn(now, column.number)?.expression;
      if (here?.generated && yields) await alter(`ALTER ${quoteIdentifier(here.name)} DROP EXPRESSION`);
    }
    for (const column of this.#dropped) await alter(`DROP ${quoteIdentifier(present(this.#here(column)).name)}`);
    for (const column of this.#columns) {
      const [name, here] = [quoteIdentifier(column.name), this.#here(was(column))];
      if (here?.notNull && !column.notNull) await alter(`ALTER ${name} DROP NOT NULL`);
      if (here && this.#retyped.includes(column)) {
        const { type } = this.#types.columnTypes.declare(column, column.widened);
        await alter(`ALTER ${name} TYPE ${this.#declared(column)} USING ${copy ? 'NULL' : name}::${type}`);
      }
      if (here || (isGenerated(column) && !copy)) continue;
      const missing = copy ? undefined : (column.missing[0] ?? undefined);
      const value = missing === undefined ? '' : ` DEFAULT ${pg.escapeLiteral(missing)}`;
      await alter(`ADD ${name} ${this.#declared(column)}${value}`);
      if (value) this.#defaulted.push(column.name);
    }
    return wasSharded;
  }

  /** Each is a plain column until now, and either has its values or is empty. */
  async #generate(target: number): Promise<void> {
    const { context } = this.#definer;
    for (const { name, number, expression: generation } of this.#columns.filter(isGenerated)) {
      const table = this.#definer.table(target);
      if (!table.columns.some((column) => column.name === name && !column.generated)) continue;
      const refusal = await this.#definer.attempt(() =>
        context.transaction.add([put('tables', withGenerations(context, table, [{ name, generation }]))]),
      );
      if (!refusal) continue;
      this.#notes.set(number, `is left out, as it is not sent and cannot be computed: ${refusal}`);
      await this.#definer.alter(target, `DROP ${quoteIdentifier(name)}`);
    }
  }

  #declared(column: ColumnShape): string {
    const { type, collate, note } = this.#types.columnTypes.declare(column, column.widened);
    this.#notes.set(column.number, note);
    return type + collate;
  }

  #here(was: MirroredColumn | undefined): TableColumn | undefined {
    const { old } = this.#step;
    return old && this.#definer.table(old.target).columns.find(({ id }) => id === was?.local);
  }
}
