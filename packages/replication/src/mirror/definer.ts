import { BOOLEAN, findSchema, findTable, findType, hasSegments, type StoredTable } from '@colonnade/catalog';
import { bindContext, type Descriptors, runWithin, type StatementContext } from '@colonnade/coordinator';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindTableExpression, quoteIdentifier } from '@colonnade/sql';
import { nameOf } from '../postgres/published-tables.ts';

interface Named {
  readonly schema: string;
  readonly name: string;
}

/** Runs a mirror's definitions in one transaction. They are SQL, so they meet every rule that a user's do. */
export class Definer {
  readonly context: StatementContext;
  readonly #descriptors: Descriptors;

  constructor(context: StatementContext, descriptors: Descriptors) {
    this.context = context;
    this.#descriptors = descriptors;
  }

  run(sql: string): Promise<void> {
    return runWithin(this.context, this.#descriptors, sql);
  }

  /** For what the mirror can do without. Gives the reason if it is refused. */
  async attempt(work: string | (() => void)): Promise<string | undefined> {
    const { transaction } = this.context;
    const start = transaction.actions.length;
    try {
      await (typeof work === 'string' ? this.run(work) : work());
      return undefined;
    } catch (error) {
      if (!(error instanceof ColonnadeError) || !/^(0A|42|2B|3F|22023)/.test(error.code)) throw error;
      if (transaction.actions.length > start) transaction.rollBackTo(start);
      return error.message;
    }
  }

  /** Whether a condition means anything here. */
  accepts(sql: string): boolean {
    try {
      bindTableExpression(sql, [], BOOLEAN, bindContext(this.context));
      return true;
    } catch (error) {
      if (error instanceof ColonnadeError) return false;
      throw error;
    }
  }

  table(id: number): StoredTable {
    const table = this.context.state.tables.get(id);
    return present(hasSegments(table) ? table : undefined, 'a mirrored table');
  }

  /** Of a table or a type. */
  nameOf(id: number): Named {
    const { tables, types, schemas } = this.context.state;
    const { schema, name } = present(tables.get(id) ?? types.get(id));
    return { schema: present(schemas.get(schema)).name, name };
  }

  sqlName(id: number): string {
    return nameOf(this.nameOf(id));
  }

  /** The table or the type that has the name. They share one namespace. */
  holderOf({ schema, name }: Named): number | undefined {
    const { state, database } = this.context;
    const id = findSchema(state, database.id, schema)?.id;
    return id === undefined ? undefined : (findTable(state, id, name) ?? findType(state, id, name))?.id;
  }

  alter(table: number, change: string): Promise<void> {
    return this.run(`ALTER TABLE ${this.sqlName(table)} ${change}`);
  }

  async makeSchema(name: string): Promise<void> {
    const { state, database } = this.context;
    if (!findSchema(state, database.id, name)) await this.run(`CREATE SCHEMA ${quoteIdentifier(name)}`);
  }

  /** Gives tables and types their names, which they may be taking from each other. */
  async rename(wanted: readonly (Named & { readonly target: number })[]): Promise<void> {
    const moving = wanted.filter((named) => this.holderOf(named) !== named.target);
    for (const { target } of moving) await this.#alterName(target, `RENAME TO colonnade_moving_${target}`);
    for (const { target, schema, name } of moving) {
      await this.makeSchema(schema);
      if (this.nameOf(target).schema !== schema) await this.#alterName(target, `SET SCHEMA ${quoteIdentifier(schema)}`);
      await this.#alterName(target, `RENAME TO ${quoteIdentifier(name)}`);
    }
  }

  /** Frees the name of something that the publisher no longer has. */
  async setAside(id: number): Promise<void> {
    const { schema, name } = this.nameOf(id);
    const stem = `${name.slice(0, Buffer.byteLength(name) > 50 ? 12 : undefined)}_dropped`;
    let free = stem;
    for (let nth = 2; this.holderOf({ schema, name: free }) !== undefined; nth++) free = `${stem}${nth}`;
    await this.#alterName(id, `RENAME TO ${quoteIdentifier(free)}`);
  }

  #alterName(id: number, change: string): Promise<void> {
    return this.run(`ALTER ${this.context.state.tables.has(id) ? 'TABLE' : 'TYPE'} ${this.sqlName(id)} ${change}`);
  }
}
