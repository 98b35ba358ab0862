// What the catalog functions look up about relations, schemas, roles and types.

import { descriptionOf, hasQuery, isWritable, oidOf, queryOf, tableKindOf, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Fact, indexColumnKey, quoteIfNeeded } from '@colonnade/sql';
import { isDumping, remembering } from '../../names/remembered.ts';
import { lookupPath } from '../../names/search-path.ts';
import type { NameContext, ReadContext } from '../../session/contexts.ts';
import { isUpdatable } from '../../writes/through-views.ts';
import { isEnforced } from './constraint-traits.ts';
import { domainChecksOf, isTypeFound, schemaNameOf, shortTypeName, typeFacts } from './defined-types.ts';
import { constraintDefinition, indexDefinition, qualifiedName, viewDefinition } from './definitions.ts';
import { standInForKey } from './dump.ts';
import { citextName } from './extensions.ts';
import { checkDefinition, partValueText } from './index-definitions.ts';
import { hasPartitions, partitionAncestors, partitionTrees } from './inheritance.ts';
import { indexParts, objectsOf, type Relation } from './objects.ts';
import { ruleOid } from './oids.ts';
import { partitionConstraintDefinition, partitionKeyDefinition } from './partition-definitions.ts';
import { lastValue, ownedSequences } from './sequences.ts';

/** The relations that a name without a schema finds. */
export const onSearchPath = remembering((context: NameContext): Map<string, Relation> => {
  const { relations } = objectsOf(context);
  const inOrder = lookupPath(context).flatMap(({ name }) =>
    relations.filter(({ namespace }) => namespace.name === name),
  );
  return new Map(inOrder.toReversed().map((relation) => [relation.name, relation]));
});

export type Facts = (readonly [number, Value])[];

export function each<T extends { readonly oid: number } | { readonly id: number }>(
  objects: readonly T[],
  fact: (object: T) => Value | undefined,
): Facts {
  return objects.map((object) => ['oid' in object ? object.oid : oidOf(object.id), fact(object) ?? null]);
}

/** UPDATE, INSERT and DELETE, as `pg_relation_is_updatable` has them. */
const EVERY_WRITE = 28n;

const nounOf = ({ table, index, sequence, composite, isSystemView }: Relation): string =>
  index
    ? 'index'
    : sequence
      ? 'sequence'
      : composite
        ? 'composite type'
        : isSystemView
          ? 'view'
          : ((table && tableKindOf(table).keyword) ?? 'table');

function typeNames(context: NameContext): Facts {
  const { oid, arrayOid } = descriptionOf({ kind: 'citext' });
  const citext = citextName(context);
  return [
    [oid, citext],
    [arrayOid, `${citext}[]`],
    ...typeFacts(context, (type, suffix) => shortTypeName(context, type) + suffix),
  ];
}

export function relationFacts(context: ReadContext, fact: Fact): Facts | undefined {
  const { namespaces, tables, indexes, relations, constraints, roles, databases } = objectsOf(context);
  const found = onSearchPath(context);
  const isFound = (relation: Relation): boolean => found.get(relation.name) === relation;
  const shortName = (relation: Relation): string =>
    isFound(relation) ? quoteIfNeeded(relation.name) : qualifiedName(relation);
  const quoted = ({ name }: { readonly name: string }): string => quoteIfNeeded(name);
  const lists: Partial<Record<Fact, () => Facts>> = {
    'regclass name': () => each(relations, shortName),
    'regnamespace name': () => each(namespaces, quoted),
    'regrole name': () => each(roles, quoted),
    'database name': () => each(databases, quoted),
    'qualified name': () => each(relations, qualifiedName),
    'user name': () => each(roles, ({ name }) => name),
    visible: () => each(relations, isFound),
    publishable: () =>
      each(relations, ({ table, namespace }) => isWritable(table) && !table.unlogged && !namespace.schema?.session),
    'last value': () => each(objectsOf(context).sequences, ({ sequence }) => lastValue(context, sequence)),
    'owned sequence': () => ownedSequences(context),
    'column name': () =>
      tables.flatMap(({ oid, columns }): Facts => columns.map(({ id, name }) => [indexColumnKey(oid, id), name])),
    'view definition': () => each(tables, (view) => viewDefinition(context, view)),
    'partition key definition': () => each(tables, ({ table }) => partitionKeyDefinition(context, table)),
    'partition constraint definition': () => each(tables, ({ table }) => partitionConstraintDefinition(context, table)),
    'partition ancestors': () =>
      [...partitionAncestors(context)].map(([{ oid }, chain]) => [oid, `{${chain.map((above) => above.oid)}}`]),
    'partition tree relid': () => partitionTrees(context, 'relid'),
    'partition tree parentrelid': () => partitionTrees(context, 'parentrelid'),
    'partition tree isleaf': () => partitionTrees(context, 'isleaf'),
    'partition tree level': () => partitionTrees(context, 'level'),
    'index definition': () => each(indexes, (index) => indexDefinition(context, index)),
    'pretty index definition': () => each(indexes, (index) => indexDefinition(context, index, shortName(index.on))),
    'constraint definition': () => [
      ...each(constraints, (constraint) =>
        isDumping(context) && !isEnforced(constraint)
          ? standInForKey(hasPartitions(constraint.on))
          : constraintDefinition(context, constraint, false, shortName),
      ),
      ...each(domainChecksOf(context), ({ sql }) => checkDefinition(sql, false)),
    ],
    'pretty constraint definition': () => [
      ...each(constraints, (constraint) => constraintDefinition(context, constraint, true, shortName)),
      ...each(domainChecksOf(context), ({ sql }) => checkDefinition(sql, true)),
    ],
    'index column': () =>
      indexes.flatMap(
        ({ oid, index, on }): Facts =>
          indexParts(index).map((part, at) => [indexColumnKey(oid, at + 1), partValueText(context, part, on)]),
      ),
    'relation noun': () => each(relations, nounOf),
    'constraint name': () => each(constraints, ({ name, on }) => `${name} on ${nounOf(on)} ${shortName(on)}`),
    'type name': () => typeNames(context),
    'type qualified name': () =>
      typeFacts(
        context,
        (type, suffix) => [schemaNameOf(context, type), type.name].map(quoteIfNeeded).join('.') + suffix,
      ),
    'type visible': () => typeFacts(context, (type) => isTypeFound(context, type)),
    'temporary schema': () =>
      each(
        namespaces.filter(({ schema }) => schema?.session),
        quoted,
      ),
    'rule definition': () =>
      tables
        .filter(({ table }) => queryOf(table))
        .map((view) => [
          ruleOid(view.oid),
          `CREATE RULE "_RETURN" AS\n    ON SELECT TO ${qualifiedName(view)} DO INSTEAD ${viewDefinition(context, view)}`,
        ]),
    'partition root': () =>
      [...partitionAncestors(context)].map(([{ oid }, chain]) => [oid, BigInt(present(chain.at(-1)).oid)]),
    'replica index': () =>
      indexes
        .filter(
          ({ index, on }) =>
            index.replicaIdentity || (index.kind === 'primaryKey' && isWritable(on.table) && !on.table.replicaIdentity),
        )
        .map(({ oid, on }) => [on.oid, BigInt(oid)]),
    'updatable events': () =>
      each(relations, ({ table }) =>
        (hasQuery(table) ? isUpdatable(context, table) : isWritable(table)) ? EVERY_WRITE : 0n,
      ),
  };
  return lists[fact]?.();
}
