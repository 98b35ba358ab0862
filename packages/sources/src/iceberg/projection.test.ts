import { INTEGER } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import type { ParquetFooter } from '../files/parquet/footers.ts';
import { projectFields } from './projection.ts';
import { fieldOf } from './schema.ts';

test('a field comes from its id, its partition, its mapped name or its default, in that order', () => {
  const names = ['a', 'b', 'c', 'd'];
  const fields = names.map((name, at) => fieldOf({ id: at + 1, name, type: 'int', 'initial-default': 9 }));
  const nameMapping = fields.map(({ id, name }) => ({ 'field-id': id, names: [name] }));
  const stored = [{ name: 'a' }, { name: 'b' }, { name: 'c' }, { name: 'd', id: 1 }];
  const footer = { fields: stored.map((one, at) => ({ ...one, type: INTEGER, spelled: `c${at}` })) };
  const { values, constants } = projectFields(
    { name: 't', columns: [], nameMapping, deletes: [], keys: [] },
    fields,
    { location: 'f', rows: 1, sequence: 0, partition: 0, identities: [[2, '5']] },
    footer as unknown as ParquetFooter,
  );
  expect(values.map((value, at) => (value.from === 'file' ? value.sql : constants.get(at + 1)))).toEqual([
    expect.stringContaining('c3'),
    '5',
    expect.stringContaining('c2'),
    '9',
  ]);
});
