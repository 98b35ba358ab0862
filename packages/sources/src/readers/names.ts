// The names that headings give to the columns of a new table.
import { createHash } from 'node:crypto';

const MAX_NAME_BYTES = 63;
const HASH_LENGTH = 6;

/** A heading as a name that needs no quotes in SQL: `Sold On` is `sold_on`. */
export function plainName(heading: string): string {
  const words = heading
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join('_') ?? heading.trim();
}

/** Between two characters, as PostgreSQL cuts a name. */
export function cutName(name: string, bytes = MAX_NAME_BYTES): string {
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read);
}

/** For long names that start alike. It does not depend on their order, which another file may change. */
export function hashedName(name: string): string {
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH);
  return `${cutName(name, MAX_NAME_BYTES - HASH_LENGTH - 1)}_${hash}`;
}

/** An empty heading is named by its position, and the second `amount` is `amount_2`. */
export function distinctHeadings(headings: readonly (string | undefined)[]): (string | undefined)[] {
  const named = headings.map((heading, at) => (heading?.trim() === '' ? `column${at + 1}` : heading));
  const taken = new Set(named.map((heading) => plainName(heading ?? '')));
  const seen = new Set<string>();
  return named.map((heading) => {
    if (heading === undefined) return undefined;
    const isRepeated = seen.has(heading.trim());
    seen.add(heading.trim());
    if (!isRepeated) return heading;
    let number = 2;
    while (taken.has(`${plainName(heading)}_${number}`)) number++;
    taken.add(`${plainName(heading)}_${number}`);
    return `${plainName(heading)}_${number}`;
  });
}

/** The headings must be distinct. */
export function newNames(headings: readonly (string | undefined)[]): (string | undefined)[] {
  const isOnly = <T>(list: readonly T[], item: T): boolean => list.indexOf(item) === list.lastIndexOf(item);
  const plain = headings.map((heading) => heading && plainName(heading));
  const whole = plain.map((name, at) => (isOnly(plain, name) ? name : headings[at]?.trim()));
  const cut = whole.map((name) => name && cutName(name));
  return whole.map((name, at) => (!name || name === cut[at] || isOnly(cut, cut[at]) ? cut[at] : hashedName(name)));
}
