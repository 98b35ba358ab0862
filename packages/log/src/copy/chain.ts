// Each entry's checksum covers the one before it, so two logs that agree on one agree on all that came before.
import { hash } from 'node:crypto';
import { type Action, decodeEntry, ENTRY_FORMAT, type Entry, isMembership } from '@colonnade/catalog';

/** A place in one history of the log. */
export interface Point {
  readonly version: number;
  readonly term: number;
  readonly chain: string;
}

/** An entry in its place. */
export interface Link extends Point {
  readonly transaction: string;
  readonly text: string;
  readonly checksum: string;
  /** Its actions that say who the nodes are, which are asked for without the rest. */
  readonly membership: readonly Action[];
}

export const ORIGIN: Point = { version: 0, term: 0, chain: '' };

export function checksumOf(text: string): string {
  return hash('sha1', text, 'hex').slice(0, 16);
}

/** Format 1 had no chain, and each node trimmed it at a version of its own. So all work it out from what names the entry. */
export function firstFormatChain({ version, term }: Omit<Point, 'chain'>): string {
  return checksumOf(`${version}/${term}`);
}

export function linkAfter(previous: Point, text: string, entry: Entry = decodeEntry(text)): Link {
  const { version, term, transaction, actions } = entry;
  const checksum = checksumOf(previous.chain + text);
  const chain = text.startsWith('{"format":1,') ? firstFormatChain(entry) : checksum;
  return { version, term, transaction, text, checksum, chain, membership: actions.filter(isMembership) };
}

/** Good only for its link. The node that sent it has checked it, and a copy that only stores it need not do so again. */
function outlineOf(text: string): Entry {
  const stored: Entry & { readonly format: unknown } = JSON.parse(text);
  return stored.format === ENTRY_FORMAT.version && !stored.actions.some(isMembership) ? stored : decodeEntry(text);
}

/** `entries` are the texts decoded, if the caller has them so. */
export function linksAfter(previous: Point, texts: readonly string[], entries: readonly Entry[] = []): Link[] {
  const links: Link[] = [];
  for (const [index, text] of texts.entries())
    links.push(linkAfter(links.at(-1) ?? previous, text, entries[index] ?? outlineOf(text)));
  return links;
}
