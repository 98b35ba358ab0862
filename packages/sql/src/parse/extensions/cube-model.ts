import { type ColumnAggregate, DATE_PARTS } from '@colonnade/catalog';
import type { CubeChange, CubeTableName, DimensionName } from '../../statement/cubes.ts';
import type { Cursor } from '../cursor.ts';

const AGGREGATES: readonly (readonly [ColumnAggregate, ...string[]])[] = [
  ['sum', 'sum', '('],
  ['mean', 'avg', '('],
  ['min', 'min', '('],
  ['max', 'max', '('],
  ['distinct', 'count', '(', 'distinct'],
];

/** What follows CREATE CUBE name ON. */
export function cubeTables(cursor: Cursor): CubeTableName[] {
  const tables: CubeTableName[] = [{ ...aliased(cursor), on: [], using: [] }];
  while (cursor.accept('join') || cursor.accept('left', 'join')) {
    const table = aliased(cursor);
    if (cursor.accept('using'))
      tables.push({ ...table, on: [], using: cursor.listInParentheses(() => cursor.identifier()) });
    else {
      cursor.expect('on');
      tables.push({ ...table, on: cursor.list(() => equality(cursor), 'and'), using: [] });
    }
  }
  return tables;
}

function aliased(cursor: Cursor): Pick<CubeTableName, 'table' | 'dimension'> {
  const table = cursor.tableName();
  const bare =
    cursor.peek()?.kind === 'word' &&
    !['join', 'left', 'on', 'using', 'inner', 'right', 'full', 'cross'].some((word) => cursor.sees(word));
  return { table, dimension: cursor.accept('as') || bare ? cursor.identifier() : table.name };
}

function equality(cursor: Cursor): [DimensionName, DimensionName] {
  const left = dimensionName(cursor);
  cursor.expect('=');
  return [left, dimensionName(cursor)];
}

function dimensionName(cursor: Cursor): DimensionName {
  const first = cursor.identifier();
  return cursor.accept('.') ? { dimension: first, name: cursor.identifier() } : { dimension: undefined, name: first };
}

export function cubeChange(cursor: Cursor): CubeChange {
  if (cursor.accept('drop', 'hierarchy')) return { kind: 'dropHierarchy', hierarchy: dimensionName(cursor) };
  if (cursor.accept('drop', 'measure')) return { kind: 'dropMeasure', name: cursor.identifier() };
  if (cursor.accept('add', 'hierarchy'))
    return {
      kind: 'addHierarchy',
      hierarchy: dimensionName(cursor),
      levels: cursor.listInParentheses(() => level(cursor)),
    };
  cursor.expect('add', 'measure');
  const name = cursor.identifier();
  cursor.expect('as');
  const [aggregate] = AGGREGATES.find(([, ...words]) => cursor.accept(...words)) ?? [];
  if (!aggregate) return { kind: 'addFormula', name, formula: cursor.string() };
  const column = dimensionName(cursor);
  cursor.expect(')');
  return { kind: 'addAggregate', name, aggregate, column };
}

function level(cursor: Cursor): (CubeChange & { kind: 'addHierarchy' })['levels'][number] {
  const part = DATE_PARTS.find((name) => cursor.accept(name, '('));
  const column = dimensionName(cursor);
  if (part) cursor.expect(')');
  return { column, part, name: cursor.accept('as') ? cursor.identifier() : (part ?? column.name) };
}
