import type { SqlType } from '@colonnade/catalog';
import { native } from '../addon.ts';
import type { Input } from '../input.ts';
import type { Links } from './links.ts';
import type { Handle } from './native.ts';
import { succeeded } from './outcome.ts';

/** In the order of native/exchange/inbox.h, which says what they mean. */
const STAGES = ['plenty', 'countable', 'complete'] as const;

/** The rows that are sent to this node for one query. They stay in the kernel, which spills those beyond `allowance`. */
export class Receiver {
  /** Rejects as soon as it has failed, and otherwise resolves when it is closed. */
  readonly ended: Promise<void>;
  readonly #links: Handle<'links'>;
  readonly #key: string;
  readonly #inbox: Handle<'inbox'>;

  /** `senders` has the number of sites that send each fragment. native/exchange/inbox.h says what `passing` means. */
  constructor(
    { handle }: Links,
    key: string,
    senders: ReadonlyMap<number, number>,
    allowance: number,
    passing = false,
  ) {
    const { inbox, ended } = native(({ exchange }) =>
      exchange.openInbox(handle, key, [...senders].flat(), allowance, passing),
    );
    this.#links = handle;
    this.#key = key;
    this.#inbox = inbox;
    this.ended = succeeded(ended);
  }

  async reach(fragment: number, stage: (typeof STAGES)[number]): Promise<void> {
    const at = STAGES.indexOf(stage);
    await succeeded(native(({ exchange }) => exchange.awaitStage(this.#links, this.#inbox, fragment, at)));
  }

  /** By all its sites, for all nodes. Until it is complete, this is an estimate. */
  rowsMade(fragment: number): number {
    return native(({ exchange }) => exchange.rowsMade(this.#inbox, fragment));
  }

  /** A scan of it waits for the rows that have not come yet. */
  input(fragment: number, types: readonly SqlType[]): Input {
    return { types, chunks: [], incoming: { inbox: this.#inbox, fragment } };
  }

  close(): void {
    native(({ exchange }) => {
      exchange.closeDestination(this.#links, this.#key);
      exchange.release(this.#inbox);
    });
  }
}
