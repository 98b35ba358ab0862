import type { RemoteTable, SqlType } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';

export type RemoteLogin = Pick<RemoteTable, 'address' | 'database' | 'user' | 'sealedPassword'>;
export type RemoteName = Pick<RemoteTable, 'remoteSchema' | 'remoteName'>;

export interface TableDescription {
  readonly columns: readonly { readonly name: string; readonly type: SqlType }[];
  /** Differs whenever the rows may. Absent if the source cannot tell. */
  readonly version: string | undefined;
}

/** Another database, under one snapshot until it is closed. */
export interface Source {
  /** With `follow`, it also fails if the table leads back to one that the source was opened by way of. */
  describe(table: RemoteName, follow: boolean, signal: AbortSignal): Promise<TableDescription>;
  run(sql: string, types: readonly SqlType[], signal: AbortSignal): AsyncGenerator<Batch>;
  close(): void;
}

export type SourceOpener = (login: RemoteLogin, signal: AbortSignal) => Promise<Source>;

export function sourceName({ user, address, database }: RemoteLogin): string {
  return `${user}@${address}/${database}`;
}
