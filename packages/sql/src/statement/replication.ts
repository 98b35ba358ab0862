import type { Operation } from '@colonnade/catalog';
import type { TableName } from './names.ts';

/** A schema with no name is the current one. */
export type PublishedObject =
  | { readonly kind: 'table'; readonly table: TableName; readonly only: boolean }
  | { readonly kind: 'schema'; readonly name: string | undefined };

/** What is not said is absent. */
export interface PublicationOptions {
  readonly operations?: readonly Operation[];
  readonly viaRoot?: boolean;
  readonly pinLimit?: number;
}

type Relabelling = { readonly kind: 'rename'; readonly to: string } | { readonly kind: 'owner'; readonly to: string };

export type PublicationChange =
  | Relabelling
  | { readonly kind: 'options'; readonly options: PublicationOptions }
  | { readonly kind: 'add' | 'set' | 'drop'; readonly objects: readonly PublishedObject[] };

export type SubscriptionChange =
  | Relabelling
  | { readonly kind: 'enable'; readonly enabled: boolean }
  | { readonly kind: 'connection'; readonly connection: string }
  /** SKIP (lsn = NONE) has no position. */
  | { readonly kind: 'skip'; readonly position: string | undefined }
  /** SET (slot_name = NONE) */
  | { readonly kind: 'forgetSlot' }
  /** REFRESH PUBLICATION adds none. */
  | { readonly kind: 'add' | 'set' | 'drop'; readonly publications: readonly string[]; readonly copy: boolean };

export type ReplicationCommand =
  | {
      readonly kind: 'createPublication';
      readonly name: string;
      readonly allTables: boolean;
      readonly objects: readonly PublishedObject[];
      readonly options: PublicationOptions;
    }
  | { readonly kind: 'alterPublication'; readonly name: string; readonly change: PublicationChange }
  | { readonly kind: 'dropPublication'; readonly names: readonly string[]; readonly ifExists: boolean }
  | {
      readonly kind: 'createSubscription';
      readonly name: string;
      readonly connection: string;
      readonly publications: readonly string[];
      readonly slot: string;
      readonly enabled: boolean;
      readonly copy: boolean;
      readonly createTables: boolean;
    }
  | { readonly kind: 'alterSubscription'; readonly name: string; readonly change: SubscriptionChange }
  | { readonly kind: 'dropSubscription'; readonly name: string; readonly ifExists: boolean }
  | { readonly kind: 'dropSlot'; readonly name: string; readonly ifExists: boolean };

export interface ReplicationStatement {
  readonly kind: 'replication';
  readonly command: ReplicationCommand;
}
