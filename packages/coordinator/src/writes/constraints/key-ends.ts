// The two ends of a foreign key, as queries read and compare them.

import {
  type EnforcedKey,
  evaluator,
  hashFamily,
  isPartitioned,
  type ScalarType,
  type SqlType,
  type StoredTable,
  sameType,
  type TableColumn,
  typeName,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { canCoerce, isFloat, isInteger, parseValue, type Relation } from '@colonnade/sql';
import { unguardedRelation, withoutChildren } from '../../names/relations.ts';
import { numberedNames } from '../../queries/own-query.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import type { Key } from '../keys.ts';

const isMoment = ({ kind }: SqlType): boolean => kind === 'date' || kind === 'timestamp' || kind === 'timestamptz';
const compareDirectly = (a: SqlType, b: SqlType): boolean =>
  [isInteger, isFloat, isMoment].some((isOfFamily) => isOfFamily(a) && isOfFamily(b));

export function canRefer(child: SqlType, parent: SqlType): boolean {
  return compareDirectly(child, parent) || canCoerce(child, parent, 'implicit');
}

/** As in PostgreSQL, values are compared as the parent's key compares them. */
function castFor(child: SqlType, parent: SqlType): string {
  if (child.kind === parent.kind || compareDirectly(child, parent)) return '';
  if (parent.kind === 'char') return '::bpchar';
  return hashFamily(child) === hashFamily(parent) ? '' : `::${typeName(parent).replace(/\(.*\)/, '')}`;
}

export class KeyEnd {
  readonly table: StoredTable;
  readonly columns: readonly TableColumn[];
  readonly names: readonly string[];
  /** What follows each column where it is compared with the other end's. */
  readonly #casts: readonly string[];

  constructor(table: StoredTable, ids: readonly number[], parent?: KeyEnd) {
    this.table = table;
    this.columns = ids.map((id) => present(table.columns.find((column) => column.id === id)));
    this.names = this.columns.map(({ name }) => name);
    this.#casts = this.columns.map(({ type }, at) => (parent ? castFor(type, present(parent.columns[at]).type) : ''));
  }

  get isCast(): boolean {
    return this.#casts.some(Boolean);
  }

  /** A key does not reach the tables that inherit from its own. */
  relation(context: NameContext): Relation {
    return isPartitioned(this.table) ? unguardedRelation(context, this.table) : withoutChildren(context, this.table);
  }

  /** A query of the keys in that relation, as k0, k1 and so on. */
  select(relation: string): string {
    const ids = this.columns.map(({ id }) => id);
    const items = numberedNames(this.table, ids).map((name, at) => `${name} AS k${at}`);
    return `SELECT ${items} FROM ${relation} AS stored (${numberedNames(this.table)})`;
  }

  keys(alias: string): string[] {
    return this.columns.map((_, at) => `${alias}.k${at}`);
  }

  compared(values: readonly string[]): string[] {
    return values.map((value, at) => value + this.#casts[at]);
  }

  /** A condition on `values` that lets a scan look up the keys of the end `from`. They are added to `parameters`. */
  among(values: readonly string[], from: KeyEnd, keys: readonly Key[] | undefined, parameters: string[]): string {
    if (!keys || this.isCast || from.isCast) return 'true';
    const lists = values.map((value, at) => {
      const { type } = present(from.columns[at]);
      const cast = sameType(type, present(this.columns[at]).type) ? '' : `::${typeName(type)}`;
      const texts = [...new Set(keys.map((key) => present(key[at])))];
      return `${value} IN (${texts.map((text) => `$${parameters.push(text)}${cast}`)})`;
    });
    return lists.join(' AND ');
  }
}

export interface KeyEnds {
  readonly child: KeyEnd;
  readonly parent: KeyEnd;
}

export function endsOf({ reference, child, parent }: EnforcedKey): KeyEnds {
  const referenced = new KeyEnd(parent, reference.referenced);
  return { parent: referenced, child: new KeyEnd(child, reference.columns, referenced) };
}

export const allEqual = (a: readonly string[], b: readonly string[]): string =>
  a.map((value, at) => `${value} = ${b[at]}`).join(' AND ');
export const noneNull = (values: readonly string[]): string =>
  values.map((value) => `${value} IS DISTINCT FROM NULL`).join(' AND ');

/** The hashes of one end's keys, if equal keys of the two ends hash alike. */
export function hashesAt(
  context: BindingContext,
  ends: KeyEnds,
  end: KeyEnd,
  keys: readonly Key[],
): number[] | undefined {
  const families = ({ columns }: KeyEnd): string => columns.map(({ type }) => hashFamily(type)).join();
  const isLossy = ends.child.columns.some(
    ({ type }, at) => type.kind === 'char' && present(ends.parent.columns[at]).type.kind !== 'char',
  );
  if (ends.child.isCast || isLossy || families(ends.child) !== families(ends.parent)) return undefined;
  const types = end.columns.map(({ type }) => type as ScalarType);
  const { timeZone } = context.environment;
  const values = keys.map((key) => key.map((text, at) => parseValue(present(text), present(types[at]), timeZone)));
  return evaluator()
    .hashKeys(types, values)
    .map((hash) => Number(hash >> 16n));
}
