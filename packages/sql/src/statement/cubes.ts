import type { ColumnAggregate, DatePart } from '@colonnade/catalog';
import type { TableName } from './names.ts';

/** A column or a hierarchy, and the dimension that it is in, if that was written. */
export interface DimensionName {
  readonly dimension: string | undefined;
  readonly name: string;
}

export interface CubeTableName {
  readonly table: TableName;
  readonly dimension: string;
  readonly on: readonly (readonly [DimensionName, DimensionName])[];
  readonly using: readonly string[];
}

export type CubeChange =
  | {
      readonly kind: 'addHierarchy';
      readonly hierarchy: DimensionName;
      readonly levels: readonly { readonly name: string; readonly column: DimensionName; readonly part?: DatePart }[];
    }
  | { readonly kind: 'addFormula'; readonly name: string; readonly formula: string }
  | {
      readonly kind: 'addAggregate';
      readonly name: string;
      readonly aggregate: ColumnAggregate;
      readonly column: DimensionName;
    }
  | { readonly kind: 'dropHierarchy'; readonly hierarchy: DimensionName }
  | { readonly kind: 'dropMeasure'; readonly name: string };

export type CubeCommand = { readonly name: string } & (
  | { readonly kind: 'create'; readonly ifNotExists: boolean; readonly tables: readonly CubeTableName[] }
  | { readonly kind: 'alter'; readonly changes: readonly CubeChange[] }
  | { readonly kind: 'rename'; readonly to: string }
  | { readonly kind: 'drop'; readonly ifExists: boolean; readonly query: boolean }
  | { readonly kind: 'createCluster' | 'alterCluster'; readonly options: ReadonlyMap<string, string> }
  | { readonly kind: 'dropCluster'; readonly ifExists: boolean; readonly cascade: boolean }
  | {
      readonly kind: 'createQuery';
      readonly cluster: string;
      readonly levels: readonly string[];
      readonly copies: boolean;
    }
  | { readonly kind: 'dropMember'; readonly member: string }
  | { readonly kind: 'grant'; readonly revoke: boolean; readonly grantees: readonly string[] }
  | { readonly kind: 'wait'; readonly members: number }
);

export type CubeStatement =
  | { readonly kind: 'cube'; readonly command: CubeCommand }
  /** No SQL text parses to this: a request says that its text is MDX. */
  | { readonly kind: 'mdx'; readonly text: string; readonly totals: boolean; readonly explain: boolean };
