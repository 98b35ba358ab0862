import type { z } from 'zod';
import type { ClusterState } from '../cluster.ts';
import type { Draft } from '../replay/draft.ts';

/** One collection of the catalog. The state, the log's actions, replay and checkpoints follow from this. */
export interface Kind<T> {
  readonly record: z.ZodType<T>;
  /** Its changes are none to what statements rely on, and conflict with no definition. */
  readonly unseen?: true;
  /** What else changes in the state. Each must give the same on every node, and in every later release. */
  afterPut?(draft: Draft, object: T): void;
  afterDrop?(draft: Draft, key: T extends { readonly id: number } ? number : string): void;
}

/** A kind that users define. Its ids come from the counter of object ids, and it is in backups. */
export interface ObjectKind<T extends { readonly id: number }> extends Kind<T> {
  /** Its rules reach objects that it does not refer to, so a change to one commits only if the catalog has had no other. */
  readonly exclusive?: true;
  /** As a message names it: `server "shop"`. */
  label(object: T): string;
  /** No two of its kind have the same. It may use the ids of kinds that are registered before it. */
  key(object: T): string;
  /** The names that it takes where several kinds share them, such as a `relationName`. */
  sharedNames?(object: T): readonly string[];
  /** The schema or database that it is in. */
  container?(object: T): number;
  /** This role cannot be dropped. */
  owner?(object: T): number | undefined;
  /** It goes without a word when any of these is dropped. */
  partOf?(object: T): readonly number[];
  /** Asked when one that it is `partOf` is defined anew. If it no longer fits, it goes without a word. */
  fits?(object: T, catalog: ClusterState): boolean;
  /** It must not outlast these, so one who drops them drops it too, or refuses: see `dependentsOf`. */
  needs?(object: T): readonly number[];
  /** What stands if a restore finds one with the same key. With nothing, the restore is refused. */
  meet?(existing: T, restored: T, state: ClusterState): T | undefined;
  /** The object as the cluster that restores it is to have it. */
  adapt?(object: T, state: ClusterState, notice: (text: string) => void): T;
}

/** Tables, views and indexes share the names of a schema. */
export function relationName(schema: number, name: string): string {
  return `relation "${name}" of schema ${schema}`;
}

/** A table's name is also that of its rows' type. */
export function rowTypeName(schema: number, name: string): string {
  return `type "${name}" of schema ${schema}`;
}

/** For a kind whose objects each have a name in a database. */
export function inDatabase<T extends { readonly id: number; readonly database: number; readonly name: string }>(
  noun: string,
): Pick<ObjectKind<T>, 'label' | 'key' | 'container'> {
  return {
    label: ({ name }) => `${noun} "${name}"`,
    key: ({ database, name }) => `${database}.${name}`,
    container: ({ database }) => database,
  };
}
