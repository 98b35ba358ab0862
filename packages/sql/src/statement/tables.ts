import type {
  ColumnTuning,
  Compression,
  Deferral,
  KeyPart,
  Options,
  Reference,
  SqlType,
  StoredTable,
} from '@colonnade/catalog';
import type { Node, SelectStmt } from 'libpg-query';
import type { DefinedName, TableName } from './names.ts';
import type { Unbound } from './queries.ts';
import type { IdentityChange, SequenceOptions } from './sequences.ts';

export interface ColumnDefinition {
  readonly name: string;
  /** `unknown` in PARTITION OF, where the parent gives it, and where the catalog is to give it by `typeName`. */
  readonly type: SqlType;
  readonly typeName?: DefinedName | undefined;
  readonly domain?: number | undefined;
  readonly notNull: boolean;
  /** Its SQL text. */
  readonly default?: string;
  /** The sequence to be made for it. With `always`, true or false, it is an identity column, and without it a serial one. */
  readonly sequence?: SequenceOptions | undefined;
  /** The SQL of GENERATED ALWAYS AS (…) STORED. */
  readonly generation?: string | undefined;
  readonly tuning?: ColumnTuning | undefined;
}

/** A column's name, or an expression's SQL and what an index calls it. */
export interface WrittenPart extends Omit<KeyPart, 'column' | 'expression'> {
  readonly name: string;
  readonly sql?: string | undefined;
}

/** What a key and an index may both have. */
export interface KeyOptions {
  readonly include?: readonly string[] | undefined;
  readonly nullsNotDistinct?: boolean | undefined;
  readonly parameters?: Options | undefined;
}

/** By name. One that is reset has no value. */
export type ParameterChanges = Readonly<Record<string, string | undefined>>;

export interface TypeChange extends Pick<ColumnDefinition, 'name' | 'type' | 'typeName' | 'domain'> {
  readonly using?: string | undefined;
}

/** A change that only tunes PostgreSQL, or says how a subscriber finds a row. */
export type Tuning =
  | { readonly kind: 'table'; readonly unlogged?: boolean }
  | { readonly kind: 'cluster'; readonly index?: string | undefined }
  | {
      readonly kind: 'replicaIdentity';
      readonly identity: StoredTable['replicaIdentity'];
      readonly index?: string | undefined;
    }
  | { readonly kind: 'column'; readonly name: string; readonly set: Omit<ColumnTuning, 'options'> }
  | { readonly kind: 'columnOptions'; readonly name: string; readonly options: ParameterChanges };

export type LikeOption =
  | 'comments'
  | 'compression'
  | 'constraints'
  | 'defaults'
  | 'generated'
  | 'identity'
  | 'indexes'
  | 'statistics'
  | 'storage';

export interface Like {
  readonly table: TableName;
  /** How many of the statement's own columns come before it. */
  readonly at: number;
  readonly including: readonly LikeOption[];
}

/** One that was written on a column names that column. */
export type ConstraintDefinition = { readonly name?: string } & (
  | (KeyOptions & {
      readonly kind: 'primaryKey' | 'unique';
      readonly columns: readonly string[];
      readonly deferral?: Deferral | undefined;
      readonly usingIndex?: string | undefined;
    })
  | {
      readonly kind: 'check';
      readonly sql: string;
      readonly noInherit?: boolean;
      readonly notValid?: boolean | undefined;
    }
  /** With no `referenced` columns, it means the other table's primary key. */
  | {
      readonly kind: 'reference';
      readonly columns: readonly string[];
      readonly table: TableName;
      readonly referenced: readonly string[];
      readonly setColumns?: readonly string[] | undefined;
      readonly rules: Pick<Reference, 'enforced' | 'matchFull' | 'onUpdate' | 'onDelete' | 'deferral' | 'notValid'>;
    }
);

/** What is not said is absent, and a key that is reset is empty. */
export interface Storage {
  readonly shard?: 'all' | number;
  readonly shardKey?: readonly string[];
  readonly sortKey?: readonly string[];
  readonly compression?: Compression;
  readonly refresh?: 'always' | 'manual';
  readonly partitionInterval?: string;
  readonly retention?: string;
  readonly parameters?: ParameterChanges;
}

export interface PartitionBy {
  readonly kind: 'range' | 'values' | 'hash';
  readonly parts: readonly WrittenPart[];
}

export type TableChange =
  | {
      readonly kind: 'addColumn';
      readonly column: ColumnDefinition;
      readonly constraints: readonly ConstraintDefinition[];
      readonly ifNotExists: boolean;
    }
  | { readonly kind: 'dropColumn'; readonly name: string; readonly ifExists: boolean; readonly cascade: boolean }
  | { readonly kind: 'rowSecurity'; readonly flag: 'rowSecurity' | 'forceRowSecurity'; readonly on: boolean }
  | { readonly kind: 'renameColumn'; readonly name: string; readonly to: string }
  | { readonly kind: 'rename'; readonly to: string }
  | { readonly kind: 'setOwner'; readonly to: string }
  | ({ readonly kind: 'identity'; readonly name: string } & IdentityChange)
  /** With no `sql`, DROP DEFAULT. */
  | { readonly kind: 'setDefault'; readonly name: string; readonly sql?: string }
  | { readonly kind: 'setNotNull'; readonly name: string; readonly notNull: boolean }
  | { readonly kind: 'setTypes'; readonly columns: readonly TypeChange[] }
  | { readonly kind: 'dropExpression'; readonly name: string; readonly ifExists: boolean }
  | { readonly kind: 'tune'; readonly tuning: Tuning }
  | { readonly kind: 'addConstraint'; readonly constraint: ConstraintDefinition }
  | { readonly kind: 'dropConstraint'; readonly name: string; readonly ifExists: boolean; readonly cascade?: boolean }
  | { readonly kind: 'validateConstraint'; readonly name: string }
  | { readonly kind: 'alterConstraint'; readonly name: string; readonly deferral: Deferral | undefined }
  | ({ readonly kind: 'place' } & Storage)
  | { readonly kind: 'attach'; readonly table: TableName; readonly partition: PartitionDefinition | 'default' }
  | { readonly kind: 'detach'; readonly table: TableName }
  | { readonly kind: 'inherit' | 'noInherit'; readonly parent: TableName };

export type WrittenBound = readonly (Unbound<Node> | 'minvalue' | 'maxvalue')[];

export type PartitionDefinition = { readonly nulls: boolean } & (
  | { readonly kind: 'hash'; readonly modulus: number; readonly remainder: number }
  /** A range of several values. */
  | { readonly kind: 'rows'; readonly from: WrittenBound; readonly to: WrittenBound }
  | { readonly kind: 'range'; readonly from?: Unbound<Node>; readonly to?: Unbound<Node> }
  | { readonly kind: 'values'; readonly values: readonly Unbound<Node>[] }
  /** FOR NULL VALUES */
  | { readonly kind: 'nulls' }
);

export type TableDefinition =
  | {
      readonly kind: 'stored';
      readonly shard?: 'all' | number;
      readonly shardKey: readonly string[];
      readonly sortKey: readonly string[];
      readonly compression?: Compression;
      readonly partitionBy?: PartitionBy;
      readonly partitionInterval?: string;
      readonly retention?: string;
      readonly parameters?: ParameterChanges;
      readonly unlogged?: boolean | undefined;
      readonly onCommit?: StoredTable['onCommit'];
    }
  | ForeignTableDefinition
  | { readonly kind: 'remote'; readonly url: string; readonly user?: string; readonly password?: string }
  | { readonly kind: 'merge'; readonly partitionBy?: PartitionBy }
  | { readonly kind: 'replica' };

export type TableStatement =
  | {
      readonly kind: 'createTable';
      readonly table: TableName;
      readonly ifNotExists: boolean;
      readonly columns: readonly ColumnDefinition[];
      readonly constraints: readonly ConstraintDefinition[];
      readonly temporary: boolean;
      readonly definition: TableDefinition;
      readonly likes?: readonly Like[];
      /** From INHERITS, or the one of PARTITION OF. */
      readonly parents?: readonly TableName[];
      readonly partition?: PartitionDefinition | 'default';
    }
  | {
      readonly kind: 'createTableAs';
      readonly table: TableName;
      readonly ifNotExists: boolean;
      readonly temporary: boolean;
      readonly columnNames: readonly string[];
      readonly definition: TableDefinition & { readonly kind: 'stored' };
      readonly query: Unbound<SelectStmt>;
      readonly withData: boolean;
    }
  | {
      readonly kind: 'alterTable';
      readonly table: TableName;
      readonly ifExists: boolean;
      readonly changes: readonly TableChange[];
    }
  | (KeyOptions & {
      readonly kind: 'createIndex';
      readonly name?: string;
      readonly table: TableName;
      readonly parts: readonly WrittenPart[];
      readonly where?: string | undefined;
      readonly method: string;
      readonly unique: boolean;
      readonly concurrently: boolean;
      readonly ifNotExists: boolean;
    })
  | {
      readonly kind: 'dropIndex';
      readonly names: readonly TableName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
      readonly concurrently: boolean;
    }
  | { readonly kind: 'attachIndex'; readonly index: TableName; readonly part: TableName }
  | {
      readonly kind: 'tuneIndex';
      readonly index: TableName;
      readonly ifExists: boolean;
      readonly parameters: ParameterChanges;
      /** SET STATISTICS, by the number of the index's column. */
      readonly targets: readonly { readonly position: number; readonly target: number | undefined }[];
    }
  | {
      readonly kind: 'dropTable';
      readonly keyword: 'table' | 'view' | 'materialized view';
      readonly tables: readonly TableName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    }
  /** ALTER TABLE parent ADD, SET or DROP TABLE member */
  | {
      readonly kind: 'alterMember';
      readonly action: 'add' | 'set' | 'drop';
      readonly parent: TableName;
      readonly member: TableName;
      readonly partition?: PartitionDefinition;
    };

export type OptionChange = { readonly name: string } & (
  | { readonly action: 'add' | 'set'; readonly value: string }
  | { readonly action: 'drop' }
);

export interface ForeignTableDefinition {
  readonly kind: 'foreign';
  readonly server: string;
  readonly options: readonly OptionChange[];
  readonly columnOptions: readonly { readonly column: string; readonly options: readonly OptionChange[] }[];
}
