import { INTEGER, TEXT } from '@colonnade/catalog';
import { columnMaker, isNull, TRUE } from '@colonnade/sql';
import { expect, test } from 'vitest';
import { validate } from './validate.ts';

const newColumn = columnMaker();
const [a, b, text] = [newColumn('a', INTEGER), newColumn('b', INTEGER), newColumn('text', TEXT)];
const rows = (...columns) => ({ kind: 'values', columns, rows: [] });
const filter = (input, column) => ({ kind: 'filter', input, condition: isNull(column) });
const join = (left, right) => ({ kind: 'join', type: 'inner', left, right, condition: TRUE, lateral: false });

test.for([
  ['nothing gives b', filter(rows(a), b)],
  ['lacks a', rows(b)],
  ['gives a column twice', join(rows(a), rows(a))],
  ['not lateral is correlated', join(rows(a), filter(rows(b), a))],
  ['text has the wrong type', { kind: 'union', columns: [a], members: [{ plan: rows(text), columns: [text] }] }],
])('refuses a plan: %s', ([fault, plan]) => {
  expect(() => validate({ plan, columns: [a] })).toThrow(fault);
});
