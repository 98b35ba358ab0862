import type { Whoami } from '@colonnade/protocol';

/** What every view is given. */
export interface ViewProps {
  readonly me: Whoami;
  readonly database: string;
  /** Goes to the SQL view, and adds this statement to the editor's text. */
  edit(sql: string): void;
}
