import { beforeAll, expect, test } from 'vitest';
import { loadParser } from '../../parse/grammar.ts';
import { columnMaker } from '../../plan/expression.ts';
import { bindCheck, describeCheck } from './checks.ts';

beforeAll(loadParser);

test('a check that version 0.1.0 stored keeps the case that its rows passed', () => {
  const context = { parameters: [], environment: { timeZone: 'UTC' }, newColumn: columnMaker() };
  const table = { schema: 'public', name: 't', columns: [] };
  const written = describeCheck("lower('É') = 'É'", table, context);
  const { unicode: _, ...stored } = written;
  const holds = (check) => bindCheck(check, table, () => undefined, context).value;
  expect([written.fixed, holds(written), holds(stored)]).toEqual([true, false, true]);
});
