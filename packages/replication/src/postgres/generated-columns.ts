// Before version 18 PostgreSQL sends no generated column, and since then only on request. It leaves one out of a key
// too, and no message tells that it has.
import { ColonnadeError } from '@colonnade/protocol';
import type pg from 'pg';
import { firstRow } from './server.ts';

/** What the publisher's catalog now says of a table, in names of columns. */
export interface Definition {
  readonly generated: readonly { readonly name: string; readonly inputs: readonly string[] }[];
  /** Its unique keys that have no NULLs. */
  readonly keys: readonly { readonly columns: readonly string[]; readonly isIdentity: boolean }[];
}

/** An expression's inputs are read from its tree, since pg_get_expr would wait for the table's lock. */
const describe = (id: number): string => `
  WITH a AS (SELECT * FROM pg_attribute WHERE attrelid = ${id} AND attnum > 0)
  SELECT json_build_object(
    'generated', ARRAY(
      SELECT json_build_object('name', g.attname, 'inputs', ARRAY(
        SELECT attname FROM a WHERE adbin::text LIKE '%:varattno ' || attnum || ' %'))
      FROM a g JOIN pg_attrdef ON adrelid = g.attrelid AND adnum = g.attnum WHERE g.attgenerated <> ''),
    'keys', ARRAY(
      SELECT json_build_object('columns', json_agg(attname),
        'isIdentity', bool_or(relreplident = 'd' AND indisprimary OR relreplident = 'i' AND indisreplident))
      FROM pg_index JOIN pg_class c ON c.oid = indrelid JOIN a ON attnum = ANY ((indkey::int2[])[:indnkeyatts - 1])
      WHERE indrelid = ${id} AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
      GROUP BY indexrelid HAVING bool_and(attnotnull))) AS definition`;

export async function definitionOf(client: pg.Client, id: number): Promise<Definition> {
  return JSON.parse(String((await firstRow(client, describe(id))).definition));
}

export function unsentColumns({ generated }: Definition, sent: readonly string[]): string[] {
  return generated.map(({ name }) => name).filter((name) => !sent.includes(name));
}

/** Whether no two rows have the same values in these columns. */
export function isUnique({ generated, keys }: Definition, columns: readonly string[]): boolean {
  const follows = (column: string): boolean =>
    columns.includes(column) || generated.some(({ name, inputs }) => name === column && inputs.every(follows));
  return keys.some((key) => key.columns.every(follows));
}

/** The error for an update or a delete, if what is sent of the table's key cannot find a row. */
export function partialKey(definition: Definition, table: string, sent: readonly string[]): ColonnadeError | undefined {
  const identity = definition.keys.find(({ isIdentity }) => isIdentity)?.columns ?? [];
  const missing = unsentColumns(definition, sent).find((name) => identity.includes(name));
  const rest = identity.filter((name) => sent.includes(name));
  if (missing === undefined || (rest.length > 0 && isUnique(definition, rest))) return undefined;
  return new ColonnadeError(
    '55000',
    `the key of table "${table}" has the generated column "${missing}", which is not sent`,
    {
      detail: 'Give the table REPLICA IDENTITY FULL or another key, or from version 18 publish its generated columns.',
    },
  );
}
