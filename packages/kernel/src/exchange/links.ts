import type { ColonnadeError } from '@colonnade/protocol';
import { native } from '../addon.ts';
import type { Handle, LinkOptions, NodeAddress, TlsKeys } from './native.ts';

export interface LinkEvents {
  /** There are rows for a node that has no link. To be answered by `attach` and `greet`, or by `drop`. */
  wanted(link: number, to: NodeAddress): void;
  /** The first on a link is to be answered by `admit`. */
  greeted(link: number, hello: string): void;
  closed(link: number): void;
}

/**
 * The connections on which rows travel between nodes (native/exchange/links.h). They are opened and judged outside the
 * kernel, which takes a copy of each descriptor that it is given.
 */
export class Links {
  readonly handle: Handle<'links'>;

  constructor(options: LinkOptions, events: LinkEvents) {
    this.handle = native(({ exchange }) =>
      exchange.openLinks(options, (event, link, text, address) => {
        if (event === 'wanted') events.wanted(link, { name: text, address });
        else if (event === 'greeted') events.greeted(link, text);
        else events.closed(link);
      }),
    );
    process.on('exit', this.close);
  }

  attach(link: number, descriptor: number, keys: TlsKeys): void {
    native(({ exchange }) => exchange.attach(this.handle, link, descriptor, keys));
  }

  greet(link: number, hello: string): void {
    native(({ exchange }) => exchange.greet(this.handle, link, hello));
  }

  accept(descriptor: number, keys: TlsKeys): number {
    return native(({ exchange }) => exchange.accept(this.handle, descriptor, keys));
  }

  admit(link: number, refusal?: ColonnadeError): void {
    native(({ exchange }) => exchange.admit(this.handle, link, refusal ? `[${refusal.code}] ${refusal.message}` : ''));
  }

  drop(link: number, reason: string): void {
    native(({ exchange }) => exchange.drop(this.handle, link, reason));
  }

  /** Adds to the bytes that count against the spill limit, and gives their total. */
  countSpilled(bytes: number): number {
    return native(({ exchange }) => exchange.countSpilled(this.handle, bytes));
  }

  readonly close = (): void => {
    process.off('exit', this.close);
    native(({ exchange }) => exchange.stopLinks(this.handle));
  };
}
