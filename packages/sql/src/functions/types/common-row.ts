// Where rows of different types meet.
import {
  fieldsOf,
  type RowType,
  rowIn,
  rowType,
  type ScalarType,
  type SqlType,
  sameType,
  typeName,
  withElement,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { baseName, baseType, elementOf, isExact, sameBase } from './categories.ts';

/** As in PostgreSQL, fields are compared only with those of the very same type. */
export function checkComparableRows(a: RowType, b: RowType): void {
  if (!a.parts || !b.parts) return;
  const others = fieldsOf(b);
  for (const [at, { type }] of fieldsOf(a).entries()) {
    const other = others[at]?.type ?? type;
    const [inner, outer] = [rowIn(type), rowIn(other)];
    if (inner && outer) checkComparableRows(inner, outer);
    else if (!sameBase(type, other) && type.kind !== 'unknown' && other.kind !== 'unknown') {
      const types = `${baseName(type)} and ${baseName(other)}`;
      throw new ColonnadeError('42804', `cannot compare dissimilar column types ${types} at record column ${at + 1}`);
    }
  }
  if (others.length !== fieldsOf(a).length)
    throw new ColonnadeError('42804', 'cannot compare record types with different numbers of columns');
}

/** Undefined unless they are all rows, or all arrays of rows. `IN` stands for any comparison. */
export function commonRowType(types: readonly SqlType[], construct: string): SqlType | undefined {
  const [first] = types;
  if (!first || !types.every((type) => rowIn(type) && type.kind === first.kind)) return undefined;
  const rows = types.map((type) => present(rowIn(type))).filter(({ parts }) => parts);
  return rows.length === 0 ? first : withElement(first, commonRow(rows, construct));
}

/** In PostgreSQL each `record` has fields of its own. Here a column of them has one list of fields. */
function commonRow(rows: readonly RowType[], construct: string): ScalarType {
  const first = present(rows[0]);
  if (rows.every((row) => sameType(row, first))) return first;
  const named = rows.find(({ id }) => id !== undefined);
  if (named && construct !== 'IN') {
    const other = rows.find(({ id }) => id !== undefined && id !== named.id);
    if (other) throw new ColonnadeError('42846', `${construct} could not convert type ${other.name} to ${named.name}`);
    return named;
  }
  const namesOf = (row: RowType): string =>
    JSON.stringify(fieldsOf(row).map(({ name }) => (construct === 'IN' ? '' : name)));
  if (rows.some((row) => namesOf(row) !== namesOf(first)))
    throw unsupported(`${construct} of rows whose fields differ`);
  const typesAt = (at: number): SqlType[] => rows.map((row) => present(fieldsOf(row)[at]).type);
  return rowType(fieldsOf(first).map(({ name }, at) => ({ name, type: commonField(typesAt(at), construct) })));
}

const WIDEST_FIRST = ['numeric', 'decimal', 'bigint', 'integer', 'text'];

/** Only a type in which each value prints as it did will do. */
function commonField(types: readonly SqlType[], construct: string): SqlType {
  const known = types.filter(({ kind }) => kind !== 'unknown');
  const [first] = known;
  if (!first || known.every((type) => sameType(type, first))) return first ?? present(types[0]);
  const row = commonRowType(known, construct);
  if (row) return row;
  const isText = ({ kind }: SqlType): boolean => kind === 'text' || kind === 'varchar';
  const other = known.find(
    (type) => !sameBase(type, first) && ![isExact, isText].some((isKin) => isKin(type) && isKin(first)),
  );
  if (other) throw unsupported(`${construct} of rows with fields of types ${typeName(first)} and ${typeName(other)}`);
  const [widest] = WIDEST_FIRST.flatMap((kind) => known.filter((type) => elementOf(type).kind === kind));
  return baseType(widest ?? first);
}
