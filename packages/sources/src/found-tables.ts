import { type ForeignTable, type SqlType, sameType, typeName } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { elementOf, lacksLength, type Plan, tableSource } from '@colonnade/sql';
import type { FoundColumn, FoundTable, LocatedTable, TableLocation, Visit } from './source.ts';

const keyOf = ({ schema, name }: TableLocation): string => JSON.stringify([schema, name]);

/** A scan's table at its server, and each column that it reads, as found there and as declared here. */
export interface FoundScan<Column> extends TableLocation {
  readonly columns: readonly { readonly found: Column; readonly declared: SqlType }[];
}

type Reader<Column> = (sql: string, found: Column, declared: SqlType) => string;

/** What a server has said of the tables that one statement reads. */
export class FoundTables<Column extends FoundColumn> {
  readonly #locate: Visit['locate'];
  readonly #found = new Map<string, FoundTable<Column>>();
  readonly #learnt: LocatedTable[] = [];

  constructor(locate: Visit['locate']) {
    this.#locate = locate;
  }

  /** Those that are both declared and found. */
  get columns(): FoundScan<Column>['columns'] {
    return this.#learnt.flatMap((table) => {
      const there = new Map(this.#found.get(keyOf(table))?.columns.map((column) => [column.name, column]));
      return [...table.columns.values()].flatMap(({ name, type }) => {
        const found = there.get(name);
        return found ? [{ found, declared: type }] : [];
      });
    });
  }

  /** `find` is asked once for each schema. Gives the guess at each table's rows. */
  async learn(
    tables: readonly ForeignTable[],
    find: (schema: string, names: string[]) => Promise<readonly FoundTable<Column>[]>,
  ): Promise<(number | undefined)[]> {
    const located = tables.map((table) => this.#locate(table));
    for (const schema of new Set(located.map((table) => table.schema))) {
      const names = new Set(located.filter((table) => table.schema === schema).map((table) => table.name));
      for (const found of await find(schema, [...names])) this.#found.set(keyOf({ schema, name: found.name }), found);
    }
    this.#learnt.push(...located);
    return located.map((table) => this.#table(table).rows);
  }

  scan(plan: Plan): FoundScan<Column> {
    if (plan.kind !== 'scan' || plan.table.kind !== 'foreign')
      throw new ColonnadeError('XX000', 'internal error: a foreign server cannot be sent local rows');
    return this.read(plan.table, plan.sources);
  }

  /** Some columns of a table, by their ids. */
  read(foreign: ForeignTable, ids: readonly number[]): FoundScan<Column> {
    const table = this.#locate(foreign);
    const { columns } = this.#table(table);
    const read = ids.map((id) => {
      const { name, type } = present(table.columns.get(id));
      const found = columns.find((column) => column.name === name);
      if (found) return { found, declared: keepingPadding(found, type) };
      throw new ColonnadeError('42703', `column "${name}" does not exist in ${table.schema}.${table.name}`, {
        detail: `Its columns are ${columns.map((column) => column.name).join(', ')}.`,
      });
    });
    return { schema: table.schema, name: table.name, columns: read };
  }

  /** A scan as standard SQL, where `readAs` gives each column its declared type. */
  source(plan: Plan, alias: string, readAs: Reader<Column>): ReturnType<typeof tableSource> {
    const { schema, name, columns } = this.scan(plan);
    const names = columns.map(({ found }) => found.name);
    const source = tableSource(schema, name, names, alias);
    const read = columns.map(({ found, declared }, at) => readAs(present(source.columns[at]), found, declared));
    return { ...source, columns: read };
  }

  #table(table: LocatedTable): FoundTable<Column> {
    const found = this.#found.get(keyOf(table));
    if (found) return found;
    throw new ColonnadeError('42P01', `relation "${table.schema}.${table.name}" does not exist`);
  }
}

/** A `char` of no length is held without trailing spaces, which only another Colonnade's is sure not to have. */
function keepingPadding({ name, type }: FoundColumn, declared: SqlType): SqlType {
  if (!lacksLength(elementOf(declared)) || (type && sameType(type, declared))) return declared;
  throw unsupported(`reading column "${name}" as a char of no length`, { hint: 'Declare it as text, or char(n).' });
}

export function cannotRead({ name, nativeType, type }: FoundColumn, declared: SqlType): ColonnadeError {
  return new ColonnadeError('42804', `column "${name}" is ${nativeType}, and cannot be read as ${typeName(declared)}`, {
    hint: `Declare it as ${type ? typeName(type) : 'text'}.`,
  });
}
