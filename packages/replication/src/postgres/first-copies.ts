// Which tables of a PostgreSQL publisher the subscriber has to copy, and which it has copied.
import type { Applied, PublishedName, SubscribedTable, Subscription } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import pg from 'pg';
import { COPY_AGAIN } from '../apply/targets.ts';
import { publishedTables, sourceOf } from './published-tables.ts';

/** The tables that one revision asked for are copied together, so the copy is found even if the OID has changed. */
export function copyOf({ copy }: SubscribedTable, copies: Applied['copies']): Applied['copies'][number] | undefined {
  return Object.values(copies).find(({ revision }) => revision === copy);
}

export function uncopied(tables: readonly SubscribedTable[], copies: Applied['copies']): SubscribedTable[] {
  return tables.filter((table) => table.copy !== undefined && !copyOf(table, copies));
}

/** A table that was made anew has been followed by its name, so a copy of it would bring its rows twice. */
export function afterRefresh(old: Subscription, listed: readonly PublishedName[], copy: boolean): SubscribedTable[] {
  const gone = old.tables.filter(({ id }) => !listed.some((table) => table.id === id));
  return listed.map((table) => {
    const known =
      old.tables.find(({ id }) => id === table.id) ??
      gone.find(({ schema, name }) => schema === table.schema && name === table.name);
    return { ...table, copy: known ? known.copy : copy ? old.revision + 1 : undefined };
  });
}

/** It is not copied, so it must have no row from before it had its name, or before it joined a publication. */
export async function checkMadeAnew(
  client: pg.Client,
  old: Subscription,
  publications: readonly string[],
): Promise<void> {
  const published = await publishedTables(client, publications);
  const gone = old.tables.filter(({ id }) => !published.some((table) => table.id === id));
  for (const table of published) {
    if (old.tables.some(({ id }) => id === table.id)) continue;
    if (!gone.some(({ schema, name }) => schema === table.schema && name === table.name)) continue;
    const { rows } = await client.query(`
      SELECT FROM ${sourceOf(table)} WHERE age(xmin) > least(
        (SELECT age(xmin) FROM pg_type WHERE typrelid = ${table.id}),
        (SELECT max(age(r.xmin)) FROM pg_publication_rel r JOIN pg_publication p ON p.oid = prpubid
          WHERE prrelid = ${table.id} AND pubname IN (${publications.map(pg.escapeLiteral)}))) LIMIT 1`);
    if (rows.length === 0) continue;
    throw new ColonnadeError('55000', `table "${table.name}" was made anew, and has rows that were never sent`, {
      hint: COPY_AGAIN,
    });
  }
}
