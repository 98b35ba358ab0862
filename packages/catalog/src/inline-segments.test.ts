import { expect, test } from 'vitest';
import { type Action, EMPTY_STATE, type Segment, tailHasRoom, withActions } from './index.ts';

function writtenAndFlushed(id: string): Action[] {
  const file: Segment = { id, rows: 1, bytes: 2 ** 16, checksum: 0, columns: {}, shard: 1, replicas: ['a'] };
  const inline = { ...file, id: `inline ${id}`, replicas: [], inline: { columns: [], header: '', body: '' } };
  return [
    { kind: 'addSegments', table: 1, cause: 'insert', segments: [inline] },
    { kind: 'rewrite', table: 1, removed: [{ segment: inline.id, ids: [] }], added: [file] },
  ];
}

test('flushed rows that are still needed leave no room for more, until they are let go', () => {
  const after = (writes: number) =>
    withActions(EMPTY_STATE, Array.from({ length: writes }, (_, at) => writtenAndFlushed(`${at}`)).flat());
  const full = after(512);
  const released = withActions(full, [{ kind: 'horizon', version: full.version + 1 }]);
  expect([after(511), full, released].map((state) => tailHasRoom(state, 2))).toEqual([true, false, true]);
});
