import { loadParser, parseTableName, quoteIdentifier } from '@colonnade/sql';

/** Makes sure that a user's argument is a table's name and nothing more, before it goes into a statement. */
export async function quoteTableName(text: string): Promise<string> {
  await loadParser();
  const { database, schema, name } = parseTableName(text);
  return [database, schema, name].flatMap((part) => (part === undefined ? [] : quoteIdentifier(part))).join('.');
}
