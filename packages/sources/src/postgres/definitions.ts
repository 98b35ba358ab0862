// The types of a server's own catalog that a column needs: enums, composite types and those of extensions.
import { FIRST_USER_OID } from '@colonnade/catalog';
import type { FoundType } from '../source.ts';
import { typeOfPostgres } from './types.ts';

const baseOf = (type: string): string => `CASE ${type}.typtype WHEN 'd' THEN ${type}.typbasetype ELSE ${type}.oid END`;
const ELEMENT = "CASE b.typcategory WHEN 'A' THEN b.typelem ELSE b.oid END";
const ATTRIBUTES = `pg_attribute f JOIN pg_type ft ON ft.oid = f.atttypid
  WHERE f.attrelid = e.typrelid AND f.attnum > 0 AND NOT f.attisdropped`;

/** For the column whose type is `t`: JSON of that type, and of all that are within it. A table's row type is left out. */
export const DEFINITIONS = `CASE WHEN ${baseOf('t')} >= ${FIRST_USER_OID} THEN (
  WITH RECURSIVE needed(type) AS (SELECT ${baseOf('t')}
    UNION SELECT w.type FROM needed JOIN pg_type b ON b.oid = needed.type JOIN pg_type e ON e.oid = ${ELEMENT},
      LATERAL (SELECT ${baseOf('ft')} AS type FROM ${ATTRIBUTES}) w)
  SELECT json_agg(json_build_object('oid', b.oid::bigint, 'own', b.oid = ${baseOf('t')}, 'name', e.typname, 'array', b.typcategory = 'A',
    'labels', CASE e.typtype WHEN 'e' THEN ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = e.oid ORDER BY enumsortorder) END,
    'fields', CASE e.typtype WHEN 'c' THEN ARRAY(SELECT json_build_object('name', f.attname, 'oid', (${baseOf('ft')})::bigint,
      'modifier', CASE ft.typtype WHEN 'd' THEN ft.typtypmod ELSE f.atttypmod END) FROM ${ATTRIBUTES} ORDER BY f.attnum) END))
  FROM needed JOIN pg_type b ON b.oid = needed.type JOIN pg_type e ON e.oid = ${ELEMENT}
  WHERE (e.typtype IN ('b', 'e') OR EXISTS (SELECT FROM pg_class WHERE oid = e.typrelid AND relkind = 'c'))
    AND e.typdelim = ',' AND e.oid >= ${FIRST_USER_OID}) END`;

interface Listed extends Omit<FoundType, 'fields'> {
  readonly oid: number;
  readonly own: boolean;
  readonly fields: readonly { readonly name: string; readonly oid: number; readonly modifier: number }[] | null;
}

/** Undefined too for a composite type with a field that nothing here can hold. */
export function foundType(json: string | null | undefined): FoundType | undefined {
  const listed: readonly Listed[] = json ? JSON.parse(json) : [];
  const found = (type: Listed | undefined): FoundType | undefined => {
    const fields = type?.fields?.map(({ name, oid, modifier }) => ({
      name,
      type: typeOfPostgres(oid, modifier),
      definition: found(listed.find((other) => other.oid === oid)),
    }));
    if (!type || fields?.some((field) => !field.type && !field.definition)) return undefined;
    return { name: type.name, array: type.array, labels: type.labels, fields };
  };
  return found(listed.find(({ own }) => own));
}
