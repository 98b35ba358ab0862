// The keys of inline segments are on the coordinator, so most checks of a small write need no query, or only a lookup.
import type { InlineRows, Segment, TableColumn } from '@colonnade/catalog';
import { keyTextsOf } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { isInteger } from '@colonnade/sql';
import { decodeInline } from '@colonnade/storage';

type WholeKey = readonly string[];

/** The place of each key's row. */
type Places = ReadonlyMap<string, number>;

const indexes = new WeakMap<InlineRows, Map<string, Places | undefined>>();
const signatures = new WeakMap<readonly TableColumn[], string>();

/** The keys without a NULL of all the segments' rows, if every row is live and its key can be read here. */
export function keysAtHand(columns: readonly TableColumn[], segments: readonly Segment[]): WholeKey[] | undefined {
  const keys = segments.map(({ inline, deleted }) =>
    inline && !deleted ? keysOf(columns, inline)?.filter(isWhole) : undefined,
  );
  return keys.every((some) => some !== undefined) ? keys.flat() : undefined;
}

export function distinctKeys(keys: readonly WholeKey[]): WholeKey[] {
  return [...new Map(keys.map((key) => [nameOf(key), key])).values()];
}

/** Leaves out the segments that are sure to have none of the keys. */
export function mayHaveKeys(
  columns: readonly TableColumn[],
  keys: readonly WholeKey[],
  segments: readonly Segment[],
): Segment[] {
  // Rounding to a double keeps the order, so a key that is outside a summary's range is outside the true one.
  const ranges = columns.flatMap(({ id, type }, at) => {
    const numbers = isInteger(type) ? keys.map((key) => Number(key[at])) : undefined;
    return numbers ? { id, low: Math.min(...numbers), high: Math.max(...numbers) } : [];
  });
  const names = keys.map(nameOf);
  return segments.filter(({ columns: summaries, inline }) => {
    const isApart = ranges.some(({ id, low, high }) => {
      const { min = -Infinity, max = Infinity } = summaries[id] ?? {};
      return high < min || low > max;
    });
    if (isApart || !inline) return !isApart;
    const own = placesOf(columns, inline);
    return !own || names.some((name) => own.has(name));
  });
}

/** The place of the only row with the key, live or not, or -1. Gives nothing if that cannot be told here. */
export function placeOfKey(columns: readonly TableColumn[], inline: InlineRows, key: WholeKey): number | undefined {
  const places = placesOf(columns, inline);
  return places && (places.get(nameOf(key)) ?? -1);
}

function placesOf(columns: readonly TableColumn[], inline: InlineRows): Places | undefined {
  if (!signatures.has(columns)) signatures.set(columns, `${columns.map(({ id, type }) => `${id} ${type.kind}`)}`);
  const signature = present(signatures.get(columns));
  const known = indexes.get(inline) ?? new Map<string, Places | undefined>();
  if (known.has(signature)) return known.get(signature);
  const keys = keysOf(columns, inline)?.flatMap((key, place) => (isWhole(key) ? [[nameOf(key), place] as const] : []));
  const places = new Map(keys);
  // Rows that were deleted before their key was made unique may repeat it.
  indexes.set(inline, known.set(signature, places.size === keys?.length ? places : undefined));
  return known.get(signature);
}

const isWhole = (key: (string | null)[]): key is string[] => !key.includes(null);

/** No text has a NUL in it. */
function nameOf(key: WholeKey): string {
  return key.length === 1 ? (key[0] as string) : key.join('\0');
}

function keysOf(columns: readonly TableColumn[], inline: InlineRows): (string | null)[][] | undefined {
  const { chunk } = decodeInline(inline);
  const texts = columns.map(({ id, type }) => {
    const position = inline.columns.findIndex((stored) => stored.id === id && stored.type.kind === type.kind);
    return position < 0 ? undefined : keyTextsOf(present(chunk.columns[position]), type);
  });
  if (!texts.every((some) => some !== undefined)) return undefined;
  return Array.from({ length: chunk.rows }, (_, row) => texts.map((some) => some[row] ?? null));
}
