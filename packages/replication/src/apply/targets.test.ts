import { EMPTY_STATE, put, type Subscription, withActions } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { takeTargets, targetOf } from './targets.ts';

/** The tables here, whose ids count from 10. */
const having = (...names: string[]) =>
  withActions(EMPTY_STATE, [
    put('schemas', { id: 2, database: 1, name: 'public' } as never),
    ...names.map((name, at) => put('tables', { id: 10 + at, schema: 2, kind: 'stored', name, columns: [] } as never)),
  ]);
const published = (name: string, id = 1) => ({ id, schema: 'public', name });
const NEW = { database: 1, tables: [], targets: [], released: [] } as unknown as Subscription;
const here = having('orders', 'salaries');
const taking = (old: Subscription, name: string) => ({
  ...old,
  tables: [published(name)],
  targets: takeTargets(here, old, [published(name)]),
});
const orders = taking(NEW, 'orders');

test('no name that the publisher gives reaches a table that was not taken', () => {
  expect(targetOf(here, orders, published('orders'))?.id).toBe(10);
  expect(() => targetOf(here, orders, published('salaries'))).toThrow('"public.salaries" is not one that');
  expect(() => targetOf(here, orders, published('salaries', 2))).toThrow('is not one that');
  expect(() => targetOf(having('old', 'orders'), orders, published('orders'))).toThrow('is not one that');
  expect(() => targetOf(here, orders, published('absent'))).toThrow('does not exist');
});

test('a table may be renamed on both sides, or made anew at the publisher', () => {
  expect(targetOf(having('sales'), orders, published('sales'))?.id).toBe(10);
  expect(targetOf(here, orders, published('orders', 2))?.id).toBe(10);
});

test('a refresh takes the table of the new name, also for changes that have the old one', () => {
  const refreshed = taking(taking(orders, 'salaries'), 'salaries');
  for (const name of ['orders', 'salaries']) expect(targetOf(here, refreshed, published(name))?.id).toBe(11);
});

test('only a table that a refresh has let go of is passed over', () => {
  expect(targetOf(here, { ...orders, released: [2] }, published('salaries', 2))).toBeUndefined();
});
