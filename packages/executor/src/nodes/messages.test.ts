import { INTEGER, rowType, type SqlType, TEXT } from '@colonnade/catalog';
import { node } from '@colonnade/protocol';
import { expect, test } from 'vitest';
import { decodeType, encodeType } from './messages.ts';

test('a node is sent the fields of a row, by which it finds the shard of one', () => {
  const inner = rowType([{ name: 'n', type: INTEGER }]);
  const fields = [
    { name: 'inner', type: inner },
    { name: 's', type: TEXT },
  ];
  const row = rowType(fields, { id: 7, name: 'pair', spelling: 'public.pair' });
  const types: SqlType[] = [row, { kind: 'array', element: row }, INTEGER];
  for (const type of types)
    expect(decodeType(node.Type.decode(node.Type.encode(encodeType(type)).finish()))).toEqual(type);
});
