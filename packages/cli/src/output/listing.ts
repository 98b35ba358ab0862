import { print } from './streams.ts';
import { formatTable } from './table.ts';

type Item = string | number | boolean | readonly string[];

/** Prints the given keys of each item, as a table or as JSON. */
export function printListing<Key extends string>(
  items: readonly Readonly<Record<Key, Item>>[],
  keys: readonly Key[],
  json: boolean | undefined,
): Promise<void> {
  if (json) return print(`${JSON.stringify(items, [...keys], 2)}\n`);
  const headings = keys.map((name) => ({ name, type: typeof items[0]?.[name] === 'number' ? 'bigint' : 'text' }));
  return print(
    formatTable(
      headings,
      items.map((item) => keys.map((key) => textOf(item[key]))),
    ),
  );
}

function textOf(item: Item): string {
  if (typeof item === 'boolean') return item ? 'yes' : 'no';
  return typeof item === 'object' ? item.join(', ') : String(item);
}
