import type { PublishedName } from '@colonnade/catalog';
import type { KeyedChange } from '@colonnade/coordinator';

export interface SentTable extends PublishedName {
  /** Its generated columns that are not sent. */
  readonly unsent?: readonly string[];
  /** The table here, if the subscription has made it. */
  readonly target?: number;
}

export type Change = KeyedChange<SentTable>;
