// The keys of inline segments are on the coordinator, so most checks of a small write need no query, or only a lookup.
import type { InlineRows, Segment, TableColumn } from '@colonnade/catalog';
import { keyTextsOf } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { isInteger } from '@colonnade/sql';
import { decodeInline } from '@colonnade/storage';

type WholeKey = readonly string[];

const sets = new WeakMap<InlineRows, Map<string, ReadonlySet<string> | undefined>>();

/** The keys without a NULL of all the segments' rows, if every row is live and its key can be read here. */
export function keysAtHand(columns: readonly TableColumn[], segments: readonly Segment[]): WholeKey[] | undefined {
  const keys = segments.map(({ inline, deleted }) => (inline && !deleted ? keysOf(columns, inline) : undefined));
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
  const signature = `${columns.map(({ id, type }) => `${id} ${type.kind}`)}`;
  return segments.filter(({ columns: summaries, inline }) => {
    const isApart = ranges.some(({ id, low, high }) => {
      const { min = -Infinity, max = Infinity } = summaries[id] ?? {};
      return high < min || low > max;
    });
    if (isApart || !inline) return !isApart;
    const known = sets.get(inline) ?? new Map<string, ReadonlySet<string> | undefined>();
    if (!known.has(signature)) {
      const own = keysOf(columns, inline);
      sets.set(inline, known.set(signature, own && new Set(own.map(nameOf))));
    }
    const own = known.get(signature);
    return !own || names.some((name) => own.has(name));
  });
}

/** No text has a NUL in it. */
function nameOf(key: WholeKey): string {
  return key.join('\0');
}

function keysOf(columns: readonly TableColumn[], inline: InlineRows): WholeKey[] | undefined {
  const { chunk } = decodeInline(inline);
  const texts = columns.map(({ id, type }) => {
    const position = inline.columns.findIndex((stored) => stored.id === id && stored.type.kind === type.kind);
    return position < 0 ? undefined : keyTextsOf(present(chunk.columns[position]), type);
  });
  if (!texts.every((some) => some !== undefined)) return undefined;
  const keys = Array.from({ length: chunk.rows }, (_, row) => texts.map((some) => some[row] ?? null));
  return keys.filter((key): key is string[] => !key.includes(null));
}
