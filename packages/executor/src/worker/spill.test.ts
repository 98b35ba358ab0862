import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Disk } from './disk.ts';
import { SpillFile } from './spill.ts';

const body = new Uint8Array(100_000).map((_, at) => at);
let directory: string;
let file: SpillFile;
beforeEach(async () => {
  directory = mkdtempSync(join(tmpdir(), 'colonnade-spill-'));
  file = new SpillFile({
    node: 'one',
    directory,
    disk: new Disk('one', directory, 0),
    limit: Infinity,
    count: () => 0,
  });
  await file.add({ rows: 1, header: new Uint8Array(), body });
});
afterEach(() => {
  file.close();
  rmSync(directory, { recursive: true });
});

test.each([
  ['has a bit flipped', (path: string) => writeFileSync(path, readFileSync(path).with(0, 1))],
  ['is cut short', (path: string) => truncateSync(path, 10)],
  ['is removed', (path: string) => rmSync(path)],
])('a spill file that %s is refused by name', async (_, damage) => {
  const path = join(directory, readdirSync(directory)[0]!);
  damage(path);
  await expect(file.read()).rejects.toMatchObject({ code: 'XX001', message: expect.stringContaining(path) });
});

test('a spill file that is being read has no name by which to damage it', async () => {
  const [batch] = await file.read();
  expect([Buffer.compare(batch!.body, body), readdirSync(directory)]).toEqual([0, []]);
  await expect(file.checkUnchanged(Infinity)).resolves.toBeUndefined();
});
