// Which table here stands for each published one, and whether its rows can stay.
import type { Catalog, Mirror, MirroredTable } from '@colonnade/catalog';
import { isRespelled, keepsRows, sameColumn, typesWhere } from './compare.ts';
import type { Shapes, TableShape } from './shapes.ts';

export interface Step {
  readonly now: TableShape;
  /** There is none if the table has to be made. */
  readonly old: MirroredTable | undefined;
  readonly copy: boolean;
  /** The numbers of the columns in which a NaN has been found. */
  readonly nans: readonly number[];
}

export function stepsTo(catalog: Catalog, mirror: Mirror, shapes: Shapes): Step[] {
  const respelled = typesWhere(mirror, shapes, isRespelled);
  const standing = mirror.tables.filter(({ target }) => catalog.tables.has(target));
  const known = new Map(standing.map((table) => [table.id, asItStands(catalog, table)]));
  const published = new Set(shapes.tables.map(({ id }) => id));
  const gone = [...known.values()].filter(({ id }) => !published.has(id));
  return shapes.tables.map((now) => {
    const namesake = gone.findLast(({ schema, name }) => schema === now.schema && name === now.name);
    const old = known.get(now.id) ?? (namesake && renumbered(namesake, now));
    return { now, old, copy: !old || !keepsRows(old, now, respelled), nans: [] };
  });
}

/** Without the columns that have been dropped here. */
function asItStands(catalog: Catalog, table: MirroredTable): MirroredTable {
  const ids = catalog.tables.get(table.target)?.columns.map(({ id }) => id);
  return { ...table, columns: table.columns.filter(({ local }) => local === undefined || ids?.includes(local)) };
}

/** A table that is made anew takes the old one's place, so that views and grants hold. Its columns are matched by name. */
function renumbered(old: MirroredTable, now: TableShape): MirroredTable {
  const numberOf = (number: number): number =>
    now.columns.find(({ name }) => name === sameColumn(old, number)?.name)?.number ?? -number;
  return {
    ...old,
    columns: old.columns.map((column) => ({ ...column, number: numberOf(column.number) })),
    keys: old.keys.map((key) => ({ ...key, columns: key.columns.map(numberOf) })),
  };
}
