// Reads a log's file without changing it, and believes only what its checksums bear out.
import { existsSync } from 'node:fs';
import { atOnce, ColonnadeError, checkFormat, hasCode, type Steps } from '@colonnade/protocol';
import { isDamagedDatabase, REMEDY_FOR_DATABASE } from '@colonnade/storage';
import Sqlite from 'better-sqlite3';
import { checksumOf, type Link, linkAfter } from '../copy/chain.ts';
import { type Checkpoint, NO_CHECKPOINT, withPart } from '../copy/checkpoints.ts';
import { LOG_FORMAT, type Marks, marksChecksum, partChecksum } from './log-database.ts';

/** As much of a log as is sound. */
export interface Found {
  checkpoint: Checkpoint;
  readonly links: Link[];
  marks?: Marks;
  format?: number;
  /** Completes "the commit log …". */
  damage?: string;
}

interface Row {
  readonly entry: string;
  /** Format 1 has none. */
  readonly checksum?: string;
}

export function readLog(path: string): Found {
  const found: Found = { checkpoint: NO_CHECKPOINT, links: [] };
  atOnce(readInSteps(path, found));
  return found;
}

export function* readInSteps(path: string, found: Found): Steps<void> {
  if (!existsSync(path)) {
    found.damage = 'is missing';
    return;
  }
  // One that could write would, as it closed, delete a write-ahead log that it had read only in part.
  const database = new Sqlite(path, { readonly: true });
  try {
    database.exec('BEGIN');
    found.format = database.pragma('user_version', { simple: true }) as number;
    checkFormat(`the commit log ${path}`, found.format, LOG_FORMAT, REMEDY_FOR_DATABASE);
    yield* readRows(database, found);
    readMarks(database, found);
  } catch (error) {
    if (!isDamage(error)) throw error;
    found.damage = `is damaged (${error.message})`;
  } finally {
    database.close();
  }
}

export function isDamage(error: unknown): error is Error {
  return isDamagedDatabase(error) || hasCode(error, 'XX001') || error instanceof SyntaxError;
}

function* readRows(database: Sqlite.Database, found: Found): Steps<void> {
  const rows = (sql: string): Iterable<Row> => database.prepare<[], Row>(sql).iterate();
  // A file of format 2 whose number has been damaged still has its checksums.
  const vouches = ({ checksum }: Row, expected: string): boolean =>
    checksum === expected || (checksum === undefined && found.format === 1);
  const count = database.prepare<[], number>('SELECT count(*) FROM checkpoint').pluck().get() ?? 0;
  let checkpoint = NO_CHECKPOINT;
  for (const row of rows('SELECT * FROM checkpoint ORDER BY part')) {
    if (!vouches(row, partChecksum(checkpoint.parts.length, count, row.entry))) throw wrong('its checkpoint');
    checkpoint = withPart(checkpoint, String(row.entry));
    yield;
  }
  if (checkpoint.parts.length !== count) throw wrong('its checkpoint');
  found.checkpoint = checkpoint;
  for (const row of rows('SELECT * FROM entries ORDER BY version')) {
    const previous = found.links.at(-1) ?? checkpoint;
    const link = vouches(row, checksumOf(previous.chain + row.entry)) && linkAfter(previous, String(row.entry));
    if (!link || link.version !== previous.version + 1) throw wrong(`entry ${previous.version + 1}`);
    found.links.push(link);
    yield;
  }
}

function readMarks(database: Sqlite.Database, found: Found): void {
  const head = found.checkpoint.version + found.links.length;
  const row = database.prepare<[], Marks & { checksum?: string }>('SELECT * FROM marks').get();
  const sound = row && (found.format === 1 ? row.checksum === undefined : row.checksum === marksChecksum(row));
  if (!sound) throw wrong('its term');
  found.marks = { term: row.term, committed: row.committed, head: row.head ?? head };
  if (found.marks.head !== head) throw new ColonnadeError('XX001', `it ends at entry ${head} of ${row.head}`);
}

function wrong(what: string): ColonnadeError {
  return new ColonnadeError('XX001', `${what} does not match its checksum`);
}
