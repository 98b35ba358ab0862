// `INSERT INTO t (a[1], a[2])`. Each part is first given its value as a column would be, and they are then put together.
import type { TableColumn } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { InsertStmt, Node } from 'libpg-query';
import { literal } from '../../functions/index.ts';
import { checkDistinctColumns } from '../../parse/names.ts';
import { at } from '../../parse/position.ts';
import { bodiesOf, bodyIf, itemsOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { defaultForPart, typeAfter, withPart } from './parts.ts';
import { checkedForNull, type InsertTarget, namedColumn } from './target.ts';

export interface InsertedParts {
  /** The statement and its target, with a column for each item of the statement's list. */
  readonly tree: InsertStmt;
  readonly target: InsertTarget;
  /** From the values of those, to the values of the table's columns that they are in. */
  join(values: readonly Expression[]): Map<TableColumn, Expression>;
}

/** Undefined if the statement writes only whole columns. */
export function insertedParts(tree: InsertStmt, target: InsertTarget, scope: Scope): InsertedParts | undefined {
  const written = bodiesOf(tree.cols, 'ResTarget');
  if (!written.some(({ indirection }) => indirection)) return undefined;
  const rows = (bodyIf(tree.selectStmt, 'SelectStmt')?.valuesLists ?? []).map(itemsOf);
  const items = written.map((item, place) =>
    at(scope.text, item.location, () => {
      const [column, steps] = [namedColumn(item, target, 'insert'), item.indirection];
      if (!steps) return { column, steps, own: column };
      if (rows.some((row) => bodyIf(row[place], 'SetToDefault'))) throw defaultForPart();
      const own = { id: column.id, name: `${column.name} (item ${place + 1})`, type: typeAfter(column.type, steps) };
      return { column, steps, own: { ...own, notNull: false } };
    }),
  );
  const inParts = new Set(items.filter(({ steps }) => steps).map(({ column }) => column));
  checkDistinctColumns(
    [...inParts, ...items.filter(({ steps }) => !steps).map(({ own }) => own)].map(({ name }) => name),
  );
  return {
    tree: { ...tree, cols: items.map(({ own }): Node => ({ ResTarget: { name: own.name } })) },
    target: { name: target.name, columns: items.map(({ own }) => own) },
    join(values) {
      const joined = new Map<TableColumn, Expression>();
      for (const [place, { column, steps }] of items.entries()) {
        const [whole, value] = [joined.get(column) ?? literal(column.type, null), present(values[place])];
        joined.set(column, steps ? withPart(whole, steps, value, column, scope) : value);
      }
      for (const column of inParts)
        joined.set(column, checkedForNull(present(joined.get(column)), column, target, scope.context));
      return joined;
    },
  };
}
