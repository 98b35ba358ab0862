// What two readings of the publisher's catalog say of the time between them.
import type { Mirror, MirroredColumn, MirroredTable, MirroredType, Typed } from '@colonnade/catalog';
import type { Relation } from '../postgres/pgoutput.ts';
import type { Shapes, TableShape } from './shapes.ts';

/** The OIDs of `text` and `varchar`. */
const TEXTS = [25, 1043];

type Defined = Omit<MirroredTable, 'target'>;

const typed = ({ type, modifier, collation }: Typed): string => `${type} ${modifier} ${collation}`;
const printsAlike = (a: number, b: number): boolean => a === b || (TEXTS.includes(a) && TEXTS.includes(b));
const sent = ({ columns }: Defined): MirroredColumn[] => columns.filter(({ expression }) => expression === undefined);
const partsText = ({ parts }: MirroredType): string => JSON.stringify(parts.map((part) => [part.name, typed(part)]));

export const isRetyped = (old: Typed, now: Typed): boolean => typed(old) !== typed(now);
export const sameParts = (old: MirroredType, now: MirroredType): boolean => partsText(old) === partsText(now);

export function sameColumn(table: Pick<Defined, 'columns'> | undefined, number: number): MirroredColumn | undefined {
  return table?.columns.find((column) => column.number === number);
}

export function definitionText({ id, schema, name, columns }: Defined): string {
  const listed = columns.map((column) => [
    column.number,
    column.name,
    typed(column),
    column.notNull,
    column.expression,
  ]);
  return JSON.stringify([id, schema, name, listed]);
}

function tableText(table: Defined): string {
  const keys = table.keys.map(({ id, primary }) => [id, primary]);
  const partitions = table.partitions.map(({ id, stamp }) => [id, stamp]);
  return JSON.stringify([definitionText(table), table.width, table.stamp, keys, partitions]);
}

function typeText(type: MirroredType): string {
  return JSON.stringify([type.schema, type.name, partsText(type), type.labels.map(({ id, stamp }) => [id, stamp])]);
}

export function isCurrent(mirror: Mirror, shapes: Shapes): boolean {
  const tables = new Map(mirror.tables.filter(({ left }) => !left).map((table) => [table.id, table]));
  const types = new Map(mirror.types.map((type) => [type.id, typeText(type)]));
  const isKnown = (now: TableShape): boolean => {
    const old = tables.get(now.id);
    return old !== undefined && tableText(old) === tableText(now) && (old.large || !now.large);
  };
  return (
    tables.size === shapes.tables.length &&
    shapes.tables.every(isKnown) &&
    shapes.types.every((type) => types.get(type.id) === typeText(type))
  );
}

/** The types that `differs` holds of, and all that contain them. */
export function typesWhere(
  mirror: Mirror,
  shapes: Shapes,
  differs: (old: MirroredType, now: MirroredType) => boolean,
): Set<number> {
  const known = new Map(mirror.types.map((type) => [type.id, type]));
  const found = new Set(shapes.types.filter((now) => differs(known.get(now.id) ?? now, now)).map(({ id }) => id));
  for (const id of found)
    for (const holder of shapes.types) if (holder.parts.some(({ type }) => type === id)) found.add(holder.id);
  return found;
}

/** Whether a stored value of the type may have had another text. */
export function isRespelled(old: MirroredType, now: MirroredType): boolean {
  const isKept = (label: MirroredType['labels'][number]): boolean =>
    now.labels.some(({ id, stamp }) => id === label.id && stamp === label.stamp);
  return !sameParts(old, now) || !old.labels.every(isKept);
}

/** Whether the old rows, with the changes that are sent, are sure to give the new. New partitions are judged apart. */
export function keepsRows(old: MirroredTable, now: TableShape, respelled: ReadonlySet<number>): boolean {
  const keepsValues = (column: TableShape['columns'][number]): boolean => {
    const was = sameColumn(old, column.number);
    if (column.expression !== was?.expression) return false;
    if (!was) return column.number > old.width && column.missing.length <= 1;
    return printsAlike(was.type, column.type) && !respelled.has(column.type);
  };
  const stamps = new Map(now.partitions.map(({ id, stamp }) => [id, stamp]));
  return (
    !old.left &&
    old.id === now.id &&
    old.stamp === now.stamp &&
    old.partitions.every(({ id, stamp }) => stamps.get(id) === stamp) &&
    now.columns.every(keepsValues)
  );
}

/**
 * The columns of a change that was made between the two readings, with a gap for each that has been dropped since. A
 * message has no column's number, and names prove nothing. But its columns are in the order of their numbers, so their
 * count tells which they are, unless some have come and some have gone.
 */
export function columnsOf(
  relation: Relation,
  old: MirroredTable,
  now: MirroredTable,
  hasColumnList: boolean,
): (MirroredColumn | undefined)[] | undefined {
  const [before, after, count] = [sent(old), sent(now), relation.columns.length];
  const added = now.columns.filter(({ number }) => number > old.width).length;
  const dropped = before.some(({ number }) => !sameColumn(now, number));
  if ((!hasColumnList && now.width - old.width > added) || (dropped && added > 0)) return undefined;
  const then = !dropped ? after.slice(0, Math.max(count, before.length)) : count === before.length ? before : after;
  const columns = then.map(({ number }) => sameColumn(now, number));
  const fits = (column: MirroredColumn | undefined, at: number): boolean => {
    if (!column) return relation.whole || !relation.key.includes(at);
    // The keys of partitions are matched by name.
    if (now.partitions.length > 0 && column.name !== relation.columns[at]) return false;
    return printsAlike(column.type, relation.types[at] ?? 0);
  };
  return columns.length === count && columns.every(fits) ? columns : undefined;
}
