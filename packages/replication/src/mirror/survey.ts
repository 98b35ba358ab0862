// What a mirror reads in the publisher's rows, at its snapshot, before it changes anything.
import { ColonnadeError } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import type { Lookups } from '../postgres/lookups.ts';
import { sourceOf } from '../postgres/published-tables.ts';
import { firstRow } from '../postgres/server.ts';
import { lockTables } from '../postgres/snapshot.ts';
import { lacksNaN } from './column-types.ts';
import { definitionText } from './compare.ts';
import type { Doubts } from './doubts.ts';
import { readShapes, type Shapes, type TableShape } from './shapes.ts';
import type { Step } from './steps.ts';

export interface Surveying {
  /** It is at the snapshot. */
  readonly client: pg.Client;
  readonly lookups: Lookups;
  readonly publications: readonly string[];
  readonly doubts: Doubts;
}

/** Settles which tables are copied, and locks those. */
export async function survey(surveying: Surveying, shapes: Shapes, planned: readonly Step[]): Promise<Step[]> {
  const { client, lookups, publications, doubts } = surveying;
  const read = planned.filter((step) => step.copy || doubts.tables.has(step.now.id) || newPartitions(step).length > 0);
  const changed = await lockTables(
    client,
    read.map(({ now }) => now.published),
  );
  // A query's names, and the list of what is published, are those of the present and not of the snapshot.
  const latest = await readShapes(await lookups.client(), publications);
  if (changed || `${latest.tables.map(definitionText)}` !== `${shapes.tables.map(definitionText)}`)
    throw new ColonnadeError('55006', 'a table was altered as its definition was read');
  const steps: Step[] = [];
  for (const step of planned) {
    const copy = step.copy || doubts.tables.has(step.now.id) || (await mayHaveBroughtRows(client, step));
    const found = copy ? await columnsWithNaN(client, shapes, step.now) : [];
    steps.push({ ...step, copy, nans: [...found, ...(doubts.nans.get(step.now.id) ?? [])] });
  }
  return steps;
}

function newPartitions({ old, now }: Step): number[] {
  return now.partitions.map(({ id }) => id).filter((id) => !old?.partitions.some((known) => known.id === id));
}

/** The rows of a table that is attached are not sent. One that is empty, and was never truncated, has brought none. */
async function mayHaveBroughtRows(client: pg.Client, step: Step): Promise<boolean> {
  const ids = newPartitions(step);
  if (ids.length === 0) return false;
  const { rows } = await client.query(
    `SELECT oid::regclass AS name, relfilenode <> oid AS rewritten FROM pg_class WHERE oid IN (${ids}) AND relkind <> 'p'`,
  );
  for (const { name, rewritten } of rows) {
    if (rewritten === 't') return true;
    // The subscription's user may be allowed to read only the partitioned table.
    const { allowed } = await firstRow(
      client,
      `SELECT has_table_privilege(${pg.escapeLiteral(name)}, 'SELECT') AS allowed`,
    );
    if (allowed !== 't' || (await client.query(`SELECT FROM ${name} LIMIT 1`)).rows.length > 0) return true;
  }
  return false;
}

async function columnsWithNaN(client: pg.Client, { types }: Shapes, table: TableShape): Promise<number[]> {
  const scaled = table.columns.filter((column) => lacksNaN(types, column));
  if (scaled.length === 0) return [];
  const tests = scaled.map(({ name, number }) => `bool_or(${quoteIdentifier(name)}::text LIKE '%NaN%') AS "${number}"`);
  const found = await firstRow(
    client,
    `SELECT ${tests} FROM ${sourceOf(table.published)} WHERE ${table.published.filter}`,
  );
  return scaled.map(({ number }) => number).filter((number) => found[number] === 't');
}
