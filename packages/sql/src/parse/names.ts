import { ColonnadeError, hasCode, present } from '@colonnade/protocol';
import type { RangeVar } from 'libpg-query';
import { LRUCache } from 'lru-cache';
import type { TableName } from '../statement/names.ts';
import { Cursor } from './cursor.ts';
import { positionOfLocation } from './position.ts';

/** Reads a name as SQL would: `Sales` is `sales`, and `"Sales"` is not. */
export function parseIdentifier(text: string): string {
  return readWhole(text, (cursor) => cursor.identifier());
}

export function parseIdentifiers(text: string): string[] {
  return readWhole(text, (cursor) => cursor.list(() => cursor.identifier()));
}

/** A serial column's default names its sequence in every insert. */
const dottedNames = new LRUCache<string, readonly string[]>({
  maxSize: 2 ** 16,
  sizeCalculation: (_, text) => text.length + 16,
  memoMethod: (text) => readWhole(text, (cursor) => cursor.names()),
});

export function parseTableName(text: string): TableName {
  return tableNameOfParts(dottedNames.memo(text));
}

/** Always quotes, so that it needs no list of keywords and no loaded parser. */
export function quoteIdentifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function tableNameOfParts(parts: readonly string[]): TableName {
  const [name, schema, database, extra] = parts.toReversed();
  if (extra !== undefined) {
    throw new ColonnadeError('42601', `improper relation name (too many dotted names): ${parts.join('.')}`);
  }
  return { database, schema, name: present(name) };
}

/** Finding a position takes a pass over `text`, so the names of a list go without. */
export function tableNameOf(table: RangeVar | undefined, text?: string): TableName {
  const { catalogname, schemaname, relname, inh, location = 0 } = present(table);
  const position = text === undefined ? undefined : positionOfLocation(text, location);
  return { database: catalogname, schema: schemaname, name: present(relname), position, only: inh ? undefined : true };
}

export function firstRepeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

export function checkDistinctColumns(names: readonly string[]): void {
  const repeated = firstRepeated(names);
  if (repeated !== undefined) throw new ColonnadeError('42701', `column "${repeated}" specified more than once`);
}

function readWhole<T>(text: string, read: (cursor: Cursor) => T): T {
  try {
    const cursor = new Cursor(text);
    const result = read(cursor);
    if (cursor.peek()) throw cursor.error();
    return result;
  } catch (error) {
    if (!hasCode(error, '42601')) throw error;
    throw new ColonnadeError('42602', `invalid name syntax: ${text}`, {
      hint: 'Put a name in double quotes if it holds anything but letters, digits and underscores.',
    });
  }
}
