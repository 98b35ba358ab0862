// The answers of the catalog functions.

import {
  dataOf,
  findDatabase,
  findRole,
  findSchema,
  oidOf,
  schemasIn,
  type Table,
  tablesIn,
  type Value,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Fact,
  indexColumnKey,
  type ObjectKind,
  parseDeclaredType,
  parseIdentifier,
  parseTableName,
  quoteIfNeeded,
  type SystemCatalog,
} from '@colonnade/sql';
import { checkDatabase, lookUpSequence, lookUpTable } from '../../names/lookup.ts';
import { lookupPath, SYSTEM_SCHEMAS, searchPath } from '../../names/search-path.ts';
import { TEMPORARY_SCHEMA, temporarySchema } from '../../names/temporary.ts';
import { typeCatalog } from '../../names/types.ts';
import type { NameContext, ReadContext } from '../../session/contexts.ts';
import type { SettingContext } from '../../settings/setting.ts';
import { currentSetting } from '../../settings/settings.ts';
import type { FactSources } from '../../statements/features.ts';
import { collationName } from './collations.ts';
import { declaredOid, domainChecksOf, typeFacts } from './defined-types.ts';
import { constraintDefinition, indexDefinition, qualifiedName, viewDefinition } from './definitions.ts';
import { partValueText } from './index-definitions.ts';
import { partitionAncestors, partitionTrees } from './inheritance.ts';
import { indexParts, objectsOf, type Relation } from './objects.ts';
import { partitionConstraintDefinition, partitionKeyDefinition } from './partition-definitions.ts';
import { allowed } from './privileges.ts';
import { lastValue, ownedSequences } from './sequences.ts';

export function systemCatalog(context: SettingContext & ReadContext, added: FactSources): SystemCatalog {
  const known = new Map<Fact, ReadonlyMap<number, Value>>();
  return {
    searchPath: (implicit) => (implicit ? lookupPath : searchPath)(context).map(({ name }) => name),
    collationName: (mark) => collationName(context, mark),
    setting: (name) => currentSetting(context, name),
    find: (kind, name) => (kind === 'regclass' ? findRelation(context, name) : findOther(context, kind, name)),
    typeOid(name) {
      return declaredOid(context, parseDeclaredType(name, /^\d+$/.test(name) ? undefined : typeCatalog(context)));
    },
    allowed: (kind, privileges, role) => allowed(context, kind, privileges, role),
    facts(fact) {
      const facts = known.get(fact) ?? new Map(added[fact]?.(context) ?? factsOf(context, fact));
      known.set(fact, facts);
      return facts;
    },
  };
}

/** The relations that a name without a schema finds. */
function onSearchPath(context: NameContext): Map<string, Relation> {
  const { relations } = objectsOf(context);
  const inOrder = lookupPath(context).flatMap(({ name }) =>
    relations.filter(({ namespace }) => namespace.name === name),
  );
  return new Map(inOrder.toReversed().map((relation) => [relation.name, relation]));
}

function findRelation(context: NameContext, text: string): number | undefined {
  const name = parseTableName(text);
  checkDatabase(context, name);
  const schema = name.schema === TEMPORARY_SCHEMA ? temporarySchema(context)?.name : name.schema;
  const listed =
    name.schema === undefined
      ? onSearchPath(context).get(name.name)
      : objectsOf(context).relations.find(
          (relation) => relation.name === name.name && relation.namespace.name === schema,
        );
  // A name means the table that a query would find, even if the user may not read that one.
  const table = SYSTEM_SCHEMAS.includes(schema ?? '')
    ? undefined
    : (lookUpTable(context, name) ?? lookUpSequence(context, name));
  return table ? oidOf(table.id) : listed?.oid;
}

function findOther(context: NameContext, kind: Exclude<ObjectKind, 'regclass'>, text: string): number | undefined {
  const { state, database } = context;
  const name = parseIdentifier(text);
  if (kind === 'regnamespace' && SYSTEM_SCHEMAS.includes(name)) {
    return objectsOf(context).namespaces.find((namespace) => namespace.name === name)?.oid;
  }
  const found =
    kind === 'regnamespace'
      ? findSchema(state, database.id, name)
      : (kind === 'regrole' ? findRole : findDatabase)(state, name);
  return found && oidOf(found.id);
}

type Facts = (readonly [number, Value])[];

function each<T extends { readonly oid: number } | { readonly id: number }>(
  objects: readonly T[],
  fact: (object: T) => Value | undefined,
): Facts {
  return objects.map((object) => ['oid' in object ? object.oid : oidOf(object.id), fact(object) ?? null]);
}

function factsOf(context: ReadContext, fact: Fact): Facts {
  if (fact === 'type name' || fact === 'type visible')
    return typeFacts(context, fact === 'type name' ? 'name' : 'visible');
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
    publishable: () => each(relations, () => false),
    bytes: () => sizes(context),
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
      ...each(constraints, (constraint) => constraintDefinition(context, constraint, false, shortName)),
      ...each(domainChecksOf(context), ({ sql }) => `CHECK ((${sql}))`),
    ],
    'pretty constraint definition': () => [
      ...each(constraints, (constraint) => constraintDefinition(context, constraint, true, shortName)),
      ...each(domainChecksOf(context), ({ sql }) => `CHECK (${sql})`),
    ],
    'index column': () =>
      indexes.flatMap(
        ({ oid, index, on }): Facts =>
          indexParts(index).map((part, at) => [indexColumnKey(oid, at + 1), partValueText(context, part, on)]),
      ),
  };
  return present(lists[fact], fact)();
}

/** Of one copy of each segment. An index is not stored, and a database counts the tables that the user may use. */
function sizes(context: NameContext): Facts {
  const { state, rights } = context;
  const { relations, databases } = objectsOf(context);
  const bytesOf = (tables: readonly Table[]): bigint =>
    BigInt(tables.flatMap(({ id }) => dataOf(state, id).segments).reduce((sum, { bytes }) => sum + bytes, 0));
  return [
    ...each(relations, ({ table }) => bytesOf(table ? [table] : [])),
    ...each(databases, (database) => {
      const schemas = schemasIn(state, database.id).map(({ id }) => id);
      return bytesOf(tablesIn(state, schemas).filter((table) => rights.onTable(table)));
    }),
  ];
}
