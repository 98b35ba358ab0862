// The answers of the catalog functions.

import {
  allRoles,
  dataOf,
  findDatabase,
  findPredefinedRole,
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
  type ObjectKind,
  parseDeclaredType,
  parseIdentifier,
  parseTableName,
  quoteIfNeeded,
  type SystemCatalog,
} from '@colonnade/sql';
import { checkDatabase, lookUpSequence, lookUpTable } from '../../names/lookup.ts';
import { remembered, rememberedUntilWrite, remembering } from '../../names/remembered.ts';
import { lookupPath, SYSTEM_SCHEMAS, searchPath } from '../../names/search-path.ts';
import { TEMPORARY_SCHEMA, temporarySchema } from '../../names/temporary.ts';
import { typeCatalog } from '../../names/types.ts';
import type { NameContext, ReadContext } from '../../session/contexts.ts';
import type { SettingContext } from '../../settings/setting.ts';
import { currentSetting, listedSettings } from '../../settings/settings.ts';
import type { FactSources } from '../../statements/features.ts';
import { collationName } from './collations.ts';
import { declaredOid } from './defined-types.ts';
import { qualifiedName } from './definitions.ts';
import { knowsRole, objectsOf } from './objects.ts';
import { DEFAULT_TABLESPACE_OID } from './oids.ts';
import { allowed } from './privileges.ts';
import { each, type Facts, onSearchPath, relationFacts } from './relation-facts.ts';
import { hidesSize } from './sizes.ts';

export function systemCatalog(context: SettingContext & ReadContext, added: FactSources): SystemCatalog {
  const list = (fact: Fact): Map<number, Value> =>
    new Map(fact === 'bytes' ? sizes(context) : present(added[fact]?.(context) ?? relationFacts(context, fact), fact));
  return {
    searchPath: (implicit) => (implicit ? lookupPath : searchPath)(context).map(({ name }) => name),
    collationName: (mark) => collationName(context, mark),
    setting: (name) => currentSetting(context, name),
    settings() {
      const names = [...listedSettings(context).map(({ name }) => name), ...(context.settings.others?.keys() ?? [])];
      return new Map(names.map((name) => [name.toLowerCase(), currentSetting(context, name) ?? null]));
    },
    find: (kind, name) => (kind === 'regclass' ? findRelation(context, name) : findOther(context, kind, name)),
    typeOid(name) {
      return declaredOid(context, parseDeclaredType(name, /^\d+$/.test(name) ? undefined : typeCatalog(context)));
    },
    allowed: (kind, privilege, role) => allowed(context, kind, privilege, role),
    askable: () => allRoles(context.state).flatMap(({ id }) => (knowsRole(context, id) ? oidOf(id) : [])),
    facts: (fact) =>
      (fact === 'bytes' || fact === 'last value' ? rememberedUntilWrite : remembered)(context, `fact ${fact}`, () =>
        list(fact),
      ),
  };
}

const byFullName = remembering(
  (context: NameContext) =>
    new Map(objectsOf(context).relations.map((relation) => [qualifiedName(relation), relation])),
);

function findRelation(context: NameContext, text: string): number | undefined {
  const name = parseTableName(text);
  checkDatabase(context, name);
  const schema = name.schema === TEMPORARY_SCHEMA ? temporarySchema(context)?.name : name.schema;
  // A name means the table that a query would find, even if the user may not read that one.
  const table = SYSTEM_SCHEMAS.includes(schema ?? '')
    ? undefined
    : (lookUpTable(context, name) ?? lookUpSequence(context, name));
  if (table) return oidOf(table.id);
  if (name.schema === undefined) return onSearchPath(context).get(name.name)?.oid;
  return byFullName(context).get([schema ?? '', name.name].map(quoteIfNeeded).join('.'))?.oid;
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
      : kind === 'regrole'
        ? (findRole(state, name) ?? findPredefinedRole(name))
        : findDatabase(state, name);
  return found && oidOf(found.id);
}

/** Of one copy of each segment. An index is not stored, and a database counts the tables that the user may use. */
function sizes(context: NameContext): Facts {
  const { state, rights } = context;
  const { relations, databases } = objectsOf(context);
  const bytesOf = (tables: readonly Table[]): bigint =>
    BigInt(tables.flatMap(({ id }) => dataOf(state, id).segments).reduce((sum, { bytes }) => sum + bytes, 0));
  const counts = (table: Table): boolean => rights.onTable(table) && !hidesSize(context, table);
  return [
    [DEFAULT_TABLESPACE_OID, bytesOf([...state.tables.values()].filter(counts))],
    ...each(relations, ({ table }) => (hidesSize(context, table) ? undefined : bytesOf(table ? [table] : []))),
    ...each(databases, (database) => {
      const schemas = schemasIn(state, database.id).map(({ id }) => id);
      return bytesOf(tablesIn(state, schemas).filter(counts));
    }),
  ];
}
