import type {
  ForeignTable,
  PartitionKey,
  RemoteTable,
  Routine,
  Share,
  SqlType,
  StoredTable,
  Table,
  TypeUse,
} from '@colonnade/catalog';
import type { ColumnRef, FuncCall, Node, RangeVar, SelectStmt } from 'libpg-query';
import type { Environment } from '../functions/environment.ts';
import { type TypeCatalog, typesAsWritten } from '../parse/defined-types.ts';
import type { Column, ColumnMaker, Expression, Literal } from '../plan/expression.ts';
import type { Barrier, Branch } from '../plan/plan.ts';
import type { TableName } from '../statement/names.ts';

/** What a table name means. Members' columns match their parent's by name. */
export type Relation = {
  readonly schema: string;
  readonly name: string;
  readonly columns: readonly {
    readonly name: string;
    readonly type: SqlType;
    readonly id?: number;
    /** The error's message, if the statement may not read it. */
    readonly denial?: string | undefined;
  }[];
  /** The id of the table or view, if the statement itself names it. */
  readonly named?: number | undefined;
  /** The moment that it shows, if that is not the statement's own. */
  readonly asOf?: number | undefined;
  /** What ONLY reads of a table that has children. */
  readonly only?: Relation | undefined;
} & (
  | { readonly kind: 'table'; readonly table: StoredTable | RemoteTable | ForeignTable }
  | {
      readonly kind: 'provided';
      readonly key: string;
      /** They follow the columns, and `*` leaves them out. */
      readonly system?: Relation['columns'] | undefined;
    }
  /** The names in `sql` go through the view's own resolver, which has its owner's privileges. */
  | {
      readonly kind: 'view';
      readonly sql: string;
      readonly timeZone?: string | undefined;
      readonly types?: readonly TypeUse[] | undefined;
      readonly resolve: Resolver;
      readonly barrier?: Pick<Barrier, 'confidential'> | undefined;
    }
  /** The rows of another relation that its table's policies let through. A statement that will not run asks for none. */
  | { readonly kind: 'guarded'; readonly relation: Relation; readonly policies: () => RowPolicies }
  /** The columns at `positions` of another relation, under other names. One with no position is NULL. */
  | { readonly kind: 'renamed'; readonly relation: Relation; readonly positions: readonly number[] }
  /** Another relation's columns, and then the OID of a table. */
  | { readonly kind: 'tagged'; readonly relation: Relation; readonly table: number | undefined }
  /** Another relation's columns, and then values that are computed from them. */
  | {
      readonly kind: 'computed';
      readonly relation: Relation;
      readonly values: (columns: readonly Column[]) => readonly Expression[];
    }
  /** A merge table, or a table with its children. */
  | {
      readonly kind: 'merge';
      readonly partitioned?: (Pick<Table, 'columns'> & { readonly partitionBy: PartitionKey }) | undefined;
      readonly members: readonly (Constrained & { readonly relation: Relation })[];
    }
  | {
      readonly kind: 'replica';
      readonly id: number;
      readonly members: readonly { readonly id: number; readonly relation: Relation }[];
    }
);

/** A policy's USING or WITH CHECK, as `SELECT FROM table WHERE (condition)`. */
export interface PolicyCondition extends Written {
  readonly sql: string;
  /** The table's columns, by the names that `sql` knows them by. One that has been dropped is at -1. */
  readonly reads: readonly { readonly name: string; readonly position: number }[];
  /** How its subqueries and functions find their tables, with the privileges of whoever reads this one. */
  readonly names: Pick<BindContext, 'resolve' | 'enter'>;
}

/** What a table's policies ask of a row. It must meet one condition of each test, so none meets a test that has none. */
export interface RowPolicies {
  readonly table: Pick<Relation, 'schema' | 'name'> & { readonly id: number };
  /** A restrictive policy is a test by itself, which has its name. */
  readonly tests: readonly { readonly name?: string; readonly anyOf: readonly PolicyCondition[] }[];
}

/** Throws if there is no such table, or it may not be read. With `locking`, it must also be one that may be updated. */
export type Resolver = (name: TableName & { readonly locking?: boolean; readonly asOf?: number }) => Relation;

/** What a statement's long lists are bound with. */
export interface ListStaging {
  /** From `sampleLists`, by the list's id. */
  readonly samples: ReadonlyMap<number, readonly Node[][]>;
  /** Names the provided rows that all the pieces will give. They have one more column, which numbers them. */
  stage(types: readonly SqlType[], pieces: () => Iterable<Branch>, list: number): string;
}

interface NamedRange {
  readonly name?: string | undefined;
  readonly fields: readonly { readonly name: string; readonly expression: Expression }[];
  readonly open: boolean;
}

export type NameUse =
  /** By the quoted constant that names it, which may have a cast to `regclass`. */
  | { readonly kind: 'relation'; readonly location: number | undefined; readonly isCast: boolean; readonly id: number }
  | { readonly kind: 'column'; readonly tree: ColumnRef; readonly value: Expression }
  /** By a name that its function no longer has, and then its own. `position` is from 1. */
  | { readonly kind: 'parameter'; readonly location: number | undefined; readonly position: number }
  | { readonly kind: 'table'; readonly tree: RangeVar; readonly range: NamedRange }
  | { readonly kind: 'select'; readonly tree: SelectStmt; readonly ranges: readonly NamedRange[] }
  /** An item of ORDER BY or the like that names the output at `position`, from 1. */
  | { readonly kind: 'output'; readonly tree: ColumnRef; readonly position: number }
  | { readonly kind: 'function'; readonly tree: FuncCall; readonly id: number };

export interface BindContext {
  readonly resolve: Resolver;
  readonly types?: TypeCatalog | undefined;
  readonly environment: Environment;
  /** For an error's subject. */
  readonly schemaName?: (id: number | undefined) => string | undefined;
  /** `type` is a SQL type name, or empty for a parameter that is typed by its use. */
  readonly parameters: readonly {
    readonly text?: string | undefined;
    readonly type: string;
    readonly onTyped?: Literal['onTyped'];
    /** Stands for its value, in a statement that is bound once for many. */
    readonly hole?: Column | undefined;
  }[];
  /** The statement will not run, and its parameters are NULL only because they have no values yet. */
  readonly describing?: boolean;
  /** The text is being defined or shown, so no rows are wanted, and no function's body. */
  readonly defining?: boolean;
  /** How the names in a function's body are found. Throws if the function may not be executed. */
  readonly enter?: ((routine: Routine) => Pick<BindContext, 'resolve' | 'types' | 'enter'>) | undefined;
  /** The functions within whose bodies the text is, outermost first. */
  readonly callers?: readonly number[];
  /** The tables within whose policies the text is. */
  readonly guarding?: readonly number[];
  /** Told what the names in each text stand for. */
  readonly onName?: (use: NameUse, text: string) => void;
  /** Told each type that a quoted constant is read as, and at which byte of which text the constant starts. */
  readonly onStringTyped?: (value: string, type: SqlType, text: string, location: number) => void;
  /** Told each table whose primary key lets the statement read a column that it does not group by. */
  readonly onKeyRelied?: (table: number) => void;
  readonly newColumn: ColumnMaker;
  readonly lists?: ListStaging | undefined;
}

interface Written {
  readonly timeZone?: string | undefined;
  readonly types?: readonly TypeUse[] | undefined;
}

/** For SQL that the catalog keeps: its constants and its types' names mean what they did when it was written. */
export function writtenIn({ timeZone, types }: Written, context: BindContext): BindContext {
  const environment = Object.create(context.environment, { literalZone: { value: timeZone ?? 'UTC' } });
  return { ...context, environment, types: context.types && typesAsWritten(types, context.types) };
}

/** What is known of the rows of a union's member. */
export interface Constrained {
  readonly partition?: Share | undefined;
  /** The table whose checks all its rows have passed. */
  readonly checked?: Table | undefined;
}
