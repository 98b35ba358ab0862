import type { SqlType } from '@colonnade/catalog';
import type { DefinedName, TableName } from '@colonnade/sql';
import type { Relabelling } from '../statements/relabelling.ts';

export interface NewCheck {
  readonly name: string | undefined;
  readonly sql: string;
}

export type EnumChange =
  | {
      readonly kind: 'addValue';
      readonly label: string;
      readonly neighbour: string | undefined;
      readonly after: boolean;
      readonly ifNotExists: boolean;
    }
  | { readonly kind: 'renameValue'; readonly label: string; readonly to: string };

export type DomainChange =
  | { readonly kind: 'setDefault'; readonly sql: string | undefined }
  | { readonly kind: 'setNotNull'; readonly notNull: boolean }
  | ({ readonly kind: 'addCheck' } & NewCheck)
  | { readonly kind: 'dropCheck'; readonly name: string; readonly ifExists: boolean }
  | { readonly kind: 'renameCheck'; readonly name: string; readonly to: string };

export interface Attribute {
  readonly name: string;
  readonly type: SqlType;
  readonly typeName?: DefinedName;
}

export type AttributeChange =
  | { readonly kind: 'add'; readonly attribute: Attribute }
  | { readonly kind: 'retype'; readonly attribute: Attribute }
  | { readonly kind: 'drop'; readonly name: string; readonly ifExists: boolean }
  | { readonly kind: 'rename'; readonly name: string; readonly to: string };

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createEnum: { readonly kind: 'createEnum'; readonly name: TableName; readonly labels: readonly string[] };
    readonly alterEnum: { readonly kind: 'alterEnum'; readonly name: TableName; readonly change: EnumChange };
    readonly createComposite: {
      readonly kind: 'createComposite';
      readonly name: TableName;
      readonly attributes: readonly Attribute[];
    };
    readonly alterComposite: {
      readonly kind: 'alterComposite';
      readonly name: TableName;
      readonly changes: readonly AttributeChange[];
    };
    readonly createDomain: {
      readonly kind: 'createDomain';
      readonly name: TableName;
      readonly base: { readonly type: SqlType; readonly typeName?: DefinedName };
      readonly changes: readonly DomainChange[];
    };
    readonly alterDomain: { readonly kind: 'alterDomain'; readonly name: TableName; readonly change: DomainChange };
    /** `domain` says that the statement has that word in place of TYPE. */
    readonly alterType: {
      readonly kind: 'alterType';
      readonly name: TableName;
      readonly domain: boolean;
      readonly change: Relabelling;
    };
    readonly dropType: {
      readonly kind: 'dropType';
      readonly names: readonly TableName[];
      readonly domain: boolean;
      readonly ifExists: boolean;
      readonly cascade: boolean;
    };
  }
}
