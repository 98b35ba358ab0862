import { INTEGER } from '@colonnade/catalog';
import type { Column, Scan } from '@colonnade/sql';
import { expect, test } from 'vitest';
import type { Topology } from '../fragments.ts';
import { Estimator } from './estimator.ts';

const column: Column = { kind: 'column', id: 1, name: 'pay', type: INTEGER };
const scan = { kind: 'scan', table: { kind: 'stored', id: 7 }, columns: [column], sources: [1] } as unknown as Scan;

function estimates(added: number, confidential: number[]): unknown {
  const summary = { distinct: 300 + added, nulls: 60 + added, min: -added, max: added };
  const topology = { statistics: () => ({ rows: 1000 + added, columns: new Map([[1, summary]]) }) };
  const estimator = new Estimator(topology as unknown as Topology, new Set(confidential));
  return [estimator.rows(scan), estimator.column(scan, column)];
}

test('a few more rows and values change no estimate for a confidential table', () => {
  expect(estimates(5, [7])).toEqual(estimates(0, [7]));
  expect(estimates(5, [])).not.toEqual(estimates(0, []));
});
