// A type names its collation. That of a defined one also says which built-in one it acts as, so a plan needs no catalog.
import { z } from 'zod';
import { LOCALE_TAGS } from './locales.ts';
import { type Infer, objectId, text } from './records/fields.ts';
import type { Collation } from './types.ts';

export const definedCollationRecord = z.object({
  id: objectId,
  schema: objectId,
  name: text,
  owner: objectId,
  /** What types name it by, for life. */
  mark: text,
});
export type DefinedCollation = Infer<typeof definedCollationRecord>;

export const markOf = (schema: string, name: string, like: Collation): Collation =>
  `${schema}.${name}=${builtinOf(like)}`;
export const builtinOf = (collation: Collation): Collation => collation.slice(collation.lastIndexOf('=') + 1);

/** In these, only ASCII has case and classes. */
const ASCII = ['C', 'POSIX', 'ucs_basic'];

/** By name, with the tag of the locale for those that do not sort by code point. */
export const BUILTIN_COLLATIONS: ReadonlyMap<Collation, string | undefined> = new Map<Collation, string | undefined>([
  ...['default', ...ASCII, 'C.utf8'].map((name) => [name, undefined] as const),
  ...LOCALE_TAGS.flatMap((tag) => {
    const system = /^[a-z]+-[A-Z]{2}$/.test(tag) ? ['', '.utf8'].map((suffix) => tag.replace('-', '_') + suffix) : [];
    return [`${tag}-x-icu`, ...system].map((name) => [name, tag] as const);
  }),
]);

export const isAsciiCollation = (collation: Collation | undefined): boolean =>
  ASCII.includes(builtinOf(collation ?? ''));

export const localeOfCollation = (collation: Collation | undefined): string | undefined =>
  collation && BUILTIN_COLLATIONS.get(builtinOf(collation));

/** For a locale as ICU or the C library would write it, or the name of a built-in collation. */
export function collationForLocale(locale: string): Collation | undefined {
  const tag = locale.replaceAll('_', '-').replace(/^(root)?$/, 'und');
  const names = [locale.replace(/\.utf-?8$/i, '.utf8'), `${tag}-x-icu`];
  return names.find((name) => name !== 'default' && BUILTIN_COLLATIONS.has(name));
}
