// As native/binding/exchange.cc exports it.

export interface Handle<Of extends string> {
  readonly brand: Of;
}

export interface NodeAddress {
  readonly name: string;
  readonly address: string;
}

export interface LinkOptions {
  readonly node: string;
  readonly spillDirectory: string;
  readonly spillLimit: number;
  readonly diskReserve: number;
}

/** All PEM: the CAs of a node that connects, or the pair of one that accepts. With none, there is no TLS. */
export interface TlsKeys {
  readonly trusted?: string;
  readonly cert?: string;
  readonly key?: string;
}

/** Where one site's rows for one fragment go. */
export interface Routes {
  /** Names an inbox or a pipe on each node. */
  readonly key: string;
  readonly fragment: number;
  /** A part's rows go to all the nodes that are listed for it. */
  readonly parts: readonly (readonly NodeAddress[])[];
  /** This node sends each batch only twice, and the nodes pass it on in a tree. */
  readonly relayed: boolean;
}

type Links = Handle<'links'>;
/** The text of an error, or an empty one. */
export type Outcome = Promise<string>;

export interface NativeExchange<PackedBatch> {
  release(handle: Handle<string>): void;
  openLinks(
    options: LinkOptions,
    listener: (event: 'wanted' | 'greeted' | 'closed', link: number, text: string, address: string) => void,
  ): Links;
  stopLinks(links: Links): void;
  attach(links: Links, link: number, descriptor: number, keys: TlsKeys): void;
  greet(links: Links, link: number, hello: string): void;
  accept(links: Links, descriptor: number, keys: TlsKeys): number;
  admit(links: Links, link: number, refusal: string): void;
  drop(links: Links, link: number, reason: string): void;
  countSpilled(links: Links, bytes: number): number;
  closeDestination(links: Links, key: string): void;
  /** `senders` has each fragment, and then the number of its senders. */
  openInbox(
    links: Links,
    key: string,
    senders: number[],
    allowance: number,
    passing: boolean,
  ): { inbox: Handle<'inbox'>; ended: Outcome };
  awaitStage(links: Links, inbox: Handle<'inbox'>, fragment: number, stage: number): Outcome;
  rowsMade(inbox: Handle<'inbox'>, fragment: number): number;
  openPipe(links: Links, key: string): Handle<'pipe'>;
  nextParcel(links: Links, pipe: Handle<'pipe'>): Promise<{ batch?: PackedBatch; rowsSent?: number } | undefined>;
  openSender(links: Links, routes: Routes): Handle<'sender'>;
  sendBatch(links: Links, sender: Handle<'sender'>, part: number, batch: PackedBatch): Outcome;
  finishSending(links: Links, sender: Handle<'sender'>): Outcome;
  sentCounts(sender: Handle<'sender'>): [number, number, number, number];
}
