// What a node logs of statements and fragments (docs/how-to/monitoring.md). It logs no user's value, and so no error's text.
import type { EndedQuery } from '@colonnade/coordinator';
import type { ColonnadeError } from '@colonnade/protocol';
import { withoutConstants } from '@colonnade/sql';
import type { Logger } from 'pino';
import type { Settings } from '../directory/settings.ts';

const MAX_LOGGED_SQL = 4096;

const isFault = (sqlstate: string): boolean => sqlstate.startsWith('XX') || sqlstate.startsWith('58');

export interface EndedFragment {
  readonly query: string;
  readonly fragment: number | undefined;
  readonly ms: number;
  readonly rows: number | undefined;
  readonly sqlstate: string | undefined;
}

export class ActivityLog {
  readonly #logger: Logger;
  #slowMs = 0;

  constructor(logger: Logger, settings: Settings) {
    this.#logger = logger;
    this.configure(settings);
  }

  configure({ log_level, slow_query }: Settings): void {
    this.#logger.level = log_level;
    this.#slowMs = slow_query;
  }

  statement({ sql, isMdx, ...fields }: EndedQuery): void {
    // In MDX a value is written as a name, and only the cube can tell one from the other.
    const text = (): string => (isMdx ? 'an MDX query' : withoutConstants(sql.slice(0, MAX_LOGGED_SQL)));
    this.#ended('statement', fields, () => ({ sql: text() }));
  }

  fragment(fields: EndedFragment): void {
    this.#ended('fragment', fields, () => ({}));
  }

  readonly unrecorded = (error: unknown): void => {
    this.#logger.warn({ err: error }, 'the query history cannot be written');
  };

  /** Only the node's own faults are logged whole. */
  readonly report = (error: ColonnadeError): void => {
    if (isFault(error.code)) this.#logger.error({ err: error }, 'a call failed');
  };

  #ended(what: string, fields: Pick<EndedFragment, 'ms' | 'sqlstate'>, more: () => object): void {
    const slow = this.#slowMs > 0 && fields.ms >= this.#slowMs;
    const level = isFault(fields.sqlstate ?? '') ? 'error' : slow ? 'warn' : 'debug';
    if (this.#logger.isLevelEnabled(level)) this.#logger[level]({ ...fields, ...more() }, slow ? `slow ${what}` : what);
  }
}
