// Files that are damaged while a node has them open.
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { failure, lines, script } from '../support/sql.ts';
import { type OpenCluster, openCluster } from './clients.ts';

const ROWS = 40_000;
const DIGEST = 'SELECT count(*) FROM parts WHERE name = md5(id::text)';
const SOME = Array.from({ length: 200 }, (_, at) => 1 + at * 199);
const LOOK_UP = `SELECT count(*) FROM parts WHERE id IN (${SOME})`;
let it: OpenCluster;
let segments: string[];

beforeAll(async () => {
  it = await openCluster({ nodes: 2, copies: 2 });
  await script(
    it.db,
    `CREATE TABLE parts (id int PRIMARY KEY, name text);
     INSERT INTO parts SELECT n, md5(n::text) FROM generate_series(1, ${ROWS}) n`,
  );
  segments = await lines(it.db, "SELECT id FROM sys.segments WHERE table_name = 'parts'");
});
afterAll(() => it.close());

const inStore = (node: string, ...path: string[]) => join(it.node(node).dir, 'segments', ...path);
const filesOf = (node: string) => segments.map((id) => inStore(node, 'files', `${id}.arrow`));
const indexes = () =>
  ['data1', 'data2'].flatMap((node) =>
    segments
      .map((id) => inStore(node, 'indexes', id))
      .filter(existsSync)
      .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))),
  );

const DAMAGE = {
  flipped(path: string) {
    const bytes = readFileSync(path);
    // In an index, this lowers the position at which every search begins.
    const at = 9 + 4 * ((bytes.length / 4 - 3) >> 1);
    const file = openSync(path, 'r+');
    writeSync(file, Buffer.from([bytes[at]! ^ 0x20]), 0, 1, at);
    closeSync(file);
  },
  truncated: (path: string) => truncateSync(path, 100),
  replaced(path: string) {
    writeFileSync(`${path}.new`, 'something else');
    renameSync(`${path}.new`, path);
  },
};

describe.each(Object.entries(DAMAGE))('an open file is %s', (_, damage) => {
  test('and an index is rebuilt, so that look-ups find every row and keys stay unique', async () => {
    expect(await lines(it.db, LOOK_UP)).toEqual([`${SOME.length}`]);
    const open = indexes();
    const sound = open.map((path) => readFileSync(path));
    expect(open).not.toEqual([]);
    open.forEach(damage);
    for (const id of [ROWS / 4, ROWS / 2 - 100, ROWS / 2 + 100, ROWS - ROWS / 4])
      expect(await failure(it.db, `INSERT INTO parts VALUES (${id}, 'twin')`)).toMatch(/^23505/);
    expect(await lines(it.db, LOOK_UP)).toEqual([`${SOME.length}`]);
    expect(open.filter((path, at) => !readFileSync(path).equals(sound[at]!))).toEqual([]);
  });

  test('and a segment is fetched from its other copy, or else the error says what to do', async () => {
    expect(await lines(it.db, DIGEST)).toEqual([`${ROWS}`]);
    const sound = filesOf('data1').map((path) => readFileSync(path));
    const whole = () => filesOf('data1').filter((path, at) => readFileSync(path).equals(sound[at]!));
    filesOf('data1').forEach(damage);
    expect(await lines(it.db, DIGEST)).toEqual([`${ROWS}`]);
    expect(whole()).not.toEqual([]);
    await it.run('check --repair');

    const copies = [filesOf('data1')[0]!, filesOf('data2')[0]!];
    copies.forEach(damage);
    await expect(it.db.query(DIGEST)).rejects.toMatchObject({
      code: 'XX001',
      message: expect.stringMatching(`segments/files/${segments[0]}.arrow`),
      hint: expect.stringContaining('check --repair'),
    });
    for (const path of copies) writeFileSync(path, sound[0]!);
    expect(await lines(it.db, DIGEST)).toEqual([`${ROWS}`]);
  });
});
