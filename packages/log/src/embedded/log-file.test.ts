import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeEntry, encodeEntry } from '@colonnade/catalog';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { MemoryLog } from '../copy/memory-log.ts';
import { LogCache } from '../log-cache.ts';
import { LogFile } from './log-file.ts';

const entryAt = (version: number, term = 1, counter = 'n') => ({
  version,
  term,
  transaction: `t${version}`,
  actions: [{ kind: 'count' as const, counter, from: version - 1, to: version }],
});

function logOf(...entries: ReturnType<typeof entryAt>[]) {
  const log = new MemoryLog();
  log.add(log.linksFor(entries.map(encodeEntry)));
  return log;
}

function newPath() {
  const directory = mkdtempSync(join(tmpdir(), 'colonnade-log-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, 'log.sqlite');
}

test('a log file or an entry of a later release is refused by name', () => {
  const path = newPath();
  LogFile.create(path);
  const raw = new Sqlite(path);
  raw.pragma('user_version = 3');
  raw.close();
  expect(() => new LogFile(path)).toThrow(`the commit log ${path} has format version 3`);
  expect(() => decodeEntry('{"format":3,"version":9}')).toThrow('entry 9 of the commit log has format version 3');
});

test.each([
  ['is shorter', logOf(entryAt(1), entryAt(2))],
  ['has other terms', logOf(entryAt(1), entryAt(2), entryAt(3, 2), entryAt(4, 2))],
  ['differs only in an early entry', logOf(entryAt(1, 1, 'm'), entryAt(2), entryAt(3))],
])('a cache does not follow a log that %s', (_, other) => {
  const cache = new LogCache();
  cache.add(logOf(entryAt(1), entryAt(2), entryAt(3)).page(cache.position));
  expect(() => cache.add(other.page(cache.position))).toThrow('no longer has version 3');
});

test('an append joins the log only once it is synced, and no other change undoes it', async () => {
  const path = newPath();
  LogFile.create(path, entryAt(1));
  const file = new LogFile(path);
  const appended = file.append(file.linksFor([encodeEntry(entryAt(2))]), 2);
  expect([file.head, file.mark.version]).toEqual([1, 1]);
  file.term = 5;
  await appended;
  file.close();
  const found = new LogFile(path);
  found.close();
  expect([found.problem, found.committed.version, found.term]).toEqual([undefined, 2, 5]);
});

test('a checkpoint from a recent state is the one that a whole replay gives', async () => {
  const entries = Array.from({ length: 500 }, (_, at) => entryAt(at + 1, 1, `n${at % 7}`));
  const [plain, noting] = [logOf(...entries), logOf(...entries)];
  for (const version of [250, 480]) noting.noteState(await plain.stateAt(version));
  for (const version of [100, 250, 400, 500]) {
    const checkpoint = await noting.checkpointAt(version);
    expect(checkpoint).toEqual(await plain.checkpointAt(version));
    noting.rebase(checkpoint);
  }
});

test('whichever byte of a file is flipped, it gives a part of what was written, and says if that is not all', async () => {
  const path = newPath();
  LogFile.create(path, entryAt(1));
  const file = new LogFile(path);
  file.write(file.linksFor([2, 3, 4].map((version) => encodeEntry(entryAt(version)))), 4);
  await file.install(await file.checkpointAt(2));
  file.close();
  const written = [...file.checkpoint.parts, ...file.links.map(({ text }) => text)];
  const sound = readFileSync(path);
  let cut = 0;
  for (const [at, byte] of sound.entries()) {
    // Those are the format's number, and empty room.
    if ((at >= 60 && at < 64) || (byte === 0 && at % 4096 > 120)) continue;
    writeFileSync(path, sound.with(at, byte ^ (1 << (at % 8))));
    const found = new LogFile(path);
    found.close();
    const texts = [...found.checkpoint.parts, ...found.links.map(({ text }) => text)];
    expect(texts, `byte ${at}`).toEqual(written.slice(0, texts.length));
    expect([found.term, found.owed?.version], `byte ${at}`).toEqual([1, found.head < 4 ? 4 : undefined]);
    if (found.owed && found.problem?.includes(path)) cut++;
  }
  expect(cut).toBeGreaterThan(written.join('').length);
});

test('files of format 1 that were trimmed at different versions come to the same chain', async () => {
  const old = (entry: object) => JSON.stringify({ format: 1, ...entry });
  const files = [0, 2, 3].map((base) => {
    const path = newPath();
    const raw = new Sqlite(path);
    raw.exec(`PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
      CREATE TABLE entries (version INTEGER PRIMARY KEY, term INTEGER NOT NULL, transaction_id TEXT NOT NULL UNIQUE, entry TEXT NOT NULL);
      CREATE TABLE checkpoint (part INTEGER PRIMARY KEY, version INTEGER, term INTEGER, entry TEXT);
      CREATE TABLE marks (term INTEGER NOT NULL, committed INTEGER NOT NULL);
      INSERT INTO marks VALUES (1, 3)`);
    if (base > 0) raw.prepare('INSERT INTO checkpoint VALUES (0, ?, 1, ?)').run(base, old(entryAt(base)));
    for (let version = base + 1; version <= 3; version++)
      raw.prepare('INSERT INTO entries VALUES (?, 1, ?, ?)').run(version, `t${version}`, old(entryAt(version)));
    raw.close();
    const migrated = new LogFile(path);
    migrated.write(migrated.linksFor([encodeEntry(entryAt(4))]), 4);
    migrated.close();
    return new LogFile(path);
  });
  for (const file of files) {
    expect([file.problem, file.committed.chain]).toEqual([undefined, files[0]!.committed.chain]);
    expect((await file.stateAt(4)).counters.get('n')).toBe(4);
  }
});
