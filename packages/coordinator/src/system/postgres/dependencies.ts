// What depends on what, as `pg_depend` has it. pg_dump puts its statements in order by this.
import {
  descriptionOf,
  FIRST_USER_OID,
  hasServer,
  isConstraint,
  isPartitioned,
  type KeyPart,
  oidOf,
  partitionPartsOf,
  queryOf,
  type RowExpression,
  type StoredQuery,
  type TableColumn,
  type TypeUse,
} from '@colonnade/catalog';
import type { NameContext } from '../../session/contexts.ts';
import { collationOid } from './collations.ts';
import { declaredOid } from './defined-types.ts';
import { linksOf } from './inheritance.ts';
import { type Constraint, indexParts, objectsOf, type Relation } from './objects.ts';
import { ruleOid } from './oids.ts';
import { columnsOf } from './tables/constraints.ts';

/** The catalog table that has the object, its OID, and the number of one of its columns. */
export type Address = readonly [catalog: string, oid: number, column?: number];

/** The letter is for: normal, automatic, internal, a member of an extension, and a part of a partitioned index. */
export type Dependency = readonly [from: Address, to: Address, kind: 'n' | 'a' | 'i' | 'e' | 'P'];

export const dependsOn = (from: Address, targets: readonly Address[], kind: Dependency[2] = 'n'): Dependency[] =>
  targets.map((to) => [from, to, kind]);

export const CITEXT = descriptionOf({ kind: 'citext' });

/** Nothing is recorded of what is built in. */
export function typeAddresses(context: NameContext, declared: Pick<TableColumn, 'type' | 'domain'>): Address[] {
  const [type, { collation }] = [declaredOid(context, declared), declared.type];
  const collated = collation === undefined ? 0 : collationOid(context, collation);
  return [
    ...(type >= CITEXT.oid ? [['pg_type', type] as const] : []),
    ...(collated >= FIRST_USER_OID ? [['pg_collation', collated] as const] : []),
  ];
}

export function namedIn({ state }: NameContext, uses: readonly TypeUse[] = []): Address[] {
  const catalogOf = (id: number): string =>
    state.routines.has(id)
      ? 'pg_proc'
      : state.sequences.has(id)
        ? 'pg_class'
        : state.collations.has(id)
          ? 'pg_collation'
          : 'pg_type';
  return uses.map(({ type }) => [catalogOf(type), oidOf(type)]);
}

/** The table itself if there are none. */
const columnsAt = (oid: number, ids: readonly number[]): Address[] =>
  ids.length > 0 ? ids.map((id) => ['pg_class', oid, id]) : [['pg_class', oid]];

export function readBy(context: NameContext, { uses, types, reliesOnKeys = [] }: StoredQuery): Address[] {
  const keys =
    reliesOnKeys.length === 0
      ? []
      : objectsOf(context).constraints.filter(
          ({ kind, on }) => kind === 'primaryKey' && reliesOnKeys.includes(on.table?.id ?? -1),
        );
  return [
    ...uses.flatMap(({ table, columns }) =>
      columnsAt(
        oidOf(table),
        columns.filter(({ read }) => read).map(({ id }) => id),
      ),
    ),
    ...namedIn(context, types),
    ...keys.map(({ oid }): Address => ['pg_constraint', oid]),
  ];
}

export function ofParts(
  context: NameContext,
  from: Address,
  on: Relation,
  parts: readonly KeyPart[],
  where?: RowExpression,
): Dependency[] {
  const expressions = [...parts.flatMap(({ expression }) => expression ?? []), ...(where ? [where] : [])];
  const columns = [
    ...parts.flatMap(({ column }) => column ?? []),
    ...expressions.flatMap((own) => own.columns.map(({ id }) => id)),
  ];
  return [
    ...dependsOn(from, columnsAt(on.oid, columns), 'a'),
    ...dependsOn(
      from,
      expressions.flatMap(({ types }) => namedIn(context, types)),
    ),
  ];
}

function ofTable(context: NameContext, relation: Relation): Dependency[] {
  const { oid, namespace, columns, table, sequence, composite } = relation;
  if (!table && !sequence && !composite) return [];
  const [self, rule]: [Address, Address] = [
    ['pg_class', oid],
    ['pg_rewrite', ruleOid(oid)],
  ];
  const [query, owner] = [queryOf(table), sequence?.ownedBy];
  const key = table && isPartitioned(table) ? partitionPartsOf(table.partitionBy) : [];
  return [
    composite ? [self, ['pg_type', oid], 'i'] : [self, ['pg_namespace', namespace.oid], 'n'],
    ...(table ? dependsOn(['pg_type', oid], [self], 'i') : []),
    ...columns.flatMap((column) => dependsOn(['pg_class', oid, column.id], typeAddresses(context, column))),
    ...dependsOn(
      self,
      key.flatMap(({ expression }) => namedIn(context, expression?.types)),
    ),
    ...(query ? [...dependsOn(rule, [self], 'i'), ...dependsOn(rule, readBy(context, query))] : []),
    ...(hasServer(table) ? dependsOn(self, [['pg_foreign_server', oidOf(table.server)]]) : []),
    ...(owner ? dependsOn(self, [['pg_class', oidOf(owner.table), owner.column]], sequence?.identity ? 'i' : 'a') : []),
  ];
}

function ofConstraint(context: NameContext, constraint: Constraint): Dependency[] {
  const self: Address = ['pg_constraint', constraint.oid];
  const own = dependsOn(self, columnsAt(constraint.on.oid, columnsOf(constraint)), 'a');
  if (constraint.kind === 'check') return [...own, ...dependsOn(self, namedIn(context, constraint.check.types))];
  if (constraint.kind !== 'reference') return [...own, [['pg_class', constraint.key.oid], self, 'i']];
  const { table, columns, index } = constraint.to;
  return [
    ...own,
    ...dependsOn(self, [
      ...columnsAt(
        table.oid,
        columns.map(({ id }) => id),
      ),
      ...(index ? columnsAt(index.oid, []) : []),
    ]),
  ];
}

export function relationDependencies(context: NameContext): Dependency[] {
  const { relations, indexes, constraints, defaults } = objectsOf(context);
  return [
    ...relations.flatMap((relation) => ofTable(context, relation)),
    ...indexes
      .filter(({ index }) => !isConstraint(index))
      .flatMap(({ oid, on, index }) => ofParts(context, ['pg_class', oid], on, indexParts(index), index.where)),
    ...constraints.flatMap((constraint) => ofConstraint(context, constraint)),
    ...defaults.flatMap(({ oid, on, column: { id, generated, defaultTypes } }) => [
      ...dependsOn(['pg_attrdef', oid], columnsAt(on.oid, [id]), generated ? 'i' : 'a'),
      ...dependsOn(['pg_attrdef', oid], namedIn(context, generated?.types ?? defaultTypes)),
    ]),
    ...linksOf(context).flatMap(({ child, parent }) =>
      dependsOn(
        ['pg_class', child.oid],
        [['pg_class', parent.oid]],
        child.index ? 'P' : child.table?.partition ? 'a' : 'n',
      ),
    ),
  ];
}
