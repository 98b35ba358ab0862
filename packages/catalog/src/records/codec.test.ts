import { expect, test } from 'vitest';
import { z } from 'zod';
import { Format } from './codec.ts';
import { objectId, storedAs, text } from './fields.ts';
import { idsIn, renumber } from './object-ids.ts';

const part = z.object({ size: z.number(), title: storedAs('name', text.optional()) });
const whole = z.object({
  parts: storedAs(
    'pieces',
    z.array(z.discriminatedUnion('kind', [part.extend({ kind: z.literal('a') }), z.object({ kind: z.literal('b') })])),
  ),
});
const FORMAT = new Format(2, whole);
const decode = (json: string) => FORMAT.decode(() => 'it', json);

test('keeps stored names, the order of fields, and fields that are not declared', () => {
  const stored =
    '{"format":2,"pieces":[{"name":"x","extra":[1],"kind":"a","size":1},{"kind":"b","name":"y"}],"more":1}';
  const read = decode(stored);
  expect(read).toEqual({
    parts: [
      { title: 'x', extra: [1], kind: 'a', size: 1 },
      { kind: 'b', name: 'y' },
    ],
    more: 1,
  });
  expect(FORMAT.encode(read)).toBe(stored);
});

test.each([
  ['{"format":2,"pieces":[{"kind":"a","size":"1"}]}', 'XX001'],
  ['{"format":2,"pieces":[{"kind":"c"}]}', 'XX001'],
  ['{"format":2,"pieces":[null]}', 'XX001'],
  ['{"format":2,"pieces":7}', 'XX001'],
  ['{"pieces":[]}', 'XX001'],
  ['null', 'XX001'],
  ['{"format":3,"other":[]}', '55000'],
])('refuses to read %s', (json, code) => {
  expect(() => decode(json)).toThrow(expect.objectContaining({ code }));
});

test('refuses to write what it could not read', () => {
  expect(() => FORMAT.encode({ parts: [{ kind: 'a', size: Number.NaN }] })).toThrow(
    expect.objectContaining({ code: 'XX000', detail: expect.stringContaining('parts.0.size') }),
  );
});

test('finds and replaces object ids, and leaves out the items that name an absent object', () => {
  const grant = z.object({ to: objectId, by: objectId.optional() });
  const schema = z.object({ id: storedAs('oid', objectId), n: z.number(), in: z.array(objectId), on: z.array(grant) });
  const record = { id: 1, n: 2, in: [3, 4], on: [{ to: 5 }, { to: 6, by: 4 }] };
  expect(idsIn(schema, record)).toEqual([1, 3, 4, 5, 6, 4]);
  const renumbering = { idFor: (id: number) => id * 10, isAbsent: (id: number) => id === 4 };
  expect(renumber(schema, record, renumbering)).toEqual({ id: 10, n: 2, in: [30], on: [{ to: 50 }] });
});
