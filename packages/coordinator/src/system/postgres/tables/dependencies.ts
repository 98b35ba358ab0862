// `pg_depend` and `pg_shdepend`.
import {
  type DefinedType,
  FIRST_ADMIN,
  oidOf,
  PUBLIC_ROLE,
  policyQueries,
  publicationsIn,
  type Routine,
  routineQuery,
} from '@colonnade/catalog';
import { collationsIn } from '../../../names/collations.ts';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { usableServers } from '../../foreign-tables.ts';
import {
  type Access,
  accessToRelation,
  accessToRoutine,
  accessToSchema,
  accessToType,
  holdersOf,
} from '../access-lists.ts';
import { arrayOidOf, domainChecksOf, routinesOf, typesOf, typesWithRowsOf } from '../defined-types.ts';
import {
  type Address,
  CITEXT,
  type Dependency,
  dependsOn,
  namedIn,
  ofParts,
  readBy,
  relationDependencies,
  typeAddresses,
} from '../dependencies.ts';
import { extensionNamed, extensionOfType, extensionsOf } from '../extensions.ts';
import { objectsOf } from '../objects.ts';
import { catalogOid, PG_CATALOG_OID } from '../oids.ts';
import { mappingsOf, wrappersOf } from './foreign.ts';
import { publishedIn } from './publications.ts';
import { defaultLists } from './server.ts';
import { statisticsOf } from './statistics.ts';

const inSchema = (catalog: string, { id, schema }: { id: number; schema: number }): Dependency => [
  [catalog, oidOf(id)],
  ['pg_namespace', oidOf(schema)],
  'n',
];

function ofExtension(context: NameContext, member: Address, name: string | undefined): Dependency[] {
  const extension = extensionNamed(context, name);
  return extension ? [[member, ['pg_extension', extension.oid], 'e']] : [];
}

function ofType(context: NameContext, defined: DefinedType): Dependency[] {
  const { id, type, domain } = defined;
  const self: Address = ['pg_type', oidOf(id)];
  const under = domain
    ? [...typeAddresses(context, { type, domain: domain.over }), ...namedIn(context, domain.default?.types)]
    : [];
  return [
    inSchema('pg_type', defined),
    ...dependsOn(self, under),
    ...ofExtension(context, self, extensionOfType(defined)),
  ];
}

function ofRoutine(context: NameContext, routine: Routine): Dependency[] {
  const { id, parameters, returns, body } = routine;
  const query = routineQuery(routine);
  const steps = body.kind === 'aggregate' ? [body.step, body.final ?? []].flat() : [];
  const needed = [
    ...[...parameters, returns].flatMap((declared) => (declared.pseudo ? [] : typeAddresses(context, declared))),
    ...parameters.flatMap((parameter) => namedIn(context, parameter.default?.types)),
    ...(query ? readBy(context, query) : []),
    ...steps.map((step): Address => ['pg_proc', oidOf(step)]),
  ];
  return [inSchema('pg_proc', routine), ...dependsOn(['pg_proc', oidOf(id)], needed)];
}

function ofPublished(context: NameContext, kind: 'tables' | 'schemas', catalog: string, of: string): Dependency[] {
  return publishedIn(context, kind).flatMap(({ oid, publication, member }) =>
    dependsOn(
      [catalog, oid],
      [
        ['pg_publication', publication],
        [of, member],
      ],
      'a',
    ),
  );
}

function dependenciesOf(context: BindingContext): Dependency[] {
  const inNamespace = (from: Address, oid: number, kind?: 'a'): Dependency[] =>
    oid > PG_CATALOG_OID ? dependsOn(from, [['pg_namespace', oid]], kind) : [];
  return [
    ...relationDependencies(context),
    ...typesOf(context).flatMap((type) => ofType(context, type)),
    ...typesWithRowsOf(context)
      .filter(arrayOidOf)
      .flatMap((type) => dependsOn(['pg_type', arrayOidOf(type)], [['pg_type', oidOf(type.id)]], 'i')),
    ...domainChecksOf(context).flatMap(({ oid, of, name }) => [
      ...dependsOn(['pg_constraint', oid], [['pg_type', oidOf(of.id)]], 'a'),
      ...dependsOn(
        ['pg_constraint', oid],
        namedIn(context, of.domain?.checks.find((check) => check.name === name)?.types),
      ),
    ]),
    ...routinesOf(context).flatMap((routine) => ofRoutine(context, routine)),
    ...collationsIn(context).map((collation) => inSchema('pg_collation', collation)),
    ...statisticsOf(context).flatMap((own) => [
      inSchema('pg_statistic_ext', own),
      ...ofParts(context, ['pg_statistic_ext', oidOf(own.id)], own.on, own.parts),
    ]),
    ...objectsOf(context).policies.flatMap((policy) => {
      const self: Address = ['pg_policy', oidOf(policy.id)];
      const read = policyQueries(policy).flatMap((query) => readBy(context, query));
      return [...dependsOn(self, [['pg_class', policy.on.oid]], 'a'), ...dependsOn(self, read)];
    }),
    ...extensionsOf(context).flatMap(({ oid, namespace }) => inNamespace(['pg_extension', oid], namespace.oid)),
    ...[CITEXT.oid, CITEXT.arrayOid].flatMap((oid) => ofExtension(context, ['pg_type', oid], 'citext')),
    ...wrappersOf(context).flatMap(({ oid, name }) => ofExtension(context, ['pg_foreign_data_wrapper', oid], name)),
    ...usableServers(context).flatMap(({ id, wrapper }) =>
      dependsOn(
        ['pg_foreign_server', oidOf(id)],
        [['pg_foreign_data_wrapper', extensionNamed(context, wrapper)?.oid ?? 0]],
      ),
    ),
    ...mappingsOf(context).flatMap(({ oid, server }) =>
      dependsOn(['pg_user_mapping', oid], [['pg_foreign_server', oidOf(server.id)]]),
    ),
    ...ofPublished(context, 'tables', 'pg_publication_rel', 'pg_class'),
    ...ofPublished(context, 'schemas', 'pg_publication_namespace', 'pg_namespace'),
    ...defaultLists(context).flatMap(({ oid, defaclnamespace }) =>
      inNamespace(['pg_default_acl', oid], defaclnamespace, 'a'),
    ),
  ];
}

function dependRows(context: BindingContext): SystemRow[] {
  const distinct = new Map(dependenciesOf(context).map((dependency) => [String(dependency), dependency]));
  return [...distinct.values()].map(([[catalog, objid, objsubid], [other, refobjid, refobjsubid], deptype]) => ({
    ...{ classid: catalogOid(catalog), objid, objsubid },
    ...{ refclassid: catalogOid(other), refobjid, refobjsubid, deptype },
  }));
}

/** As in PostgreSQL, nothing is recorded of the first admin, who cannot be dropped. */
function roleRows(context: NameContext): SystemRow[] {
  const { namespaces, relations } = objectsOf(context);
  const rowsOf = <T extends { id: number; owner: number }>(
    catalog: string,
    objects: readonly T[],
    access?: (context: NameContext, object: T) => Access,
  ): SystemRow[] =>
    objects.flatMap((object) =>
      [
        ...new Set([
          object.owner,
          ...(access ? holdersOf(context, access(context, object)).map(({ role }) => role) : []),
        ]),
      ]
        .filter((role) => role !== FIRST_ADMIN && role > PUBLIC_ROLE)
        .map((role) => ({
          ...{ dbid: oidOf(context.database.id), classid: catalogOid(catalog), objid: oidOf(object.id) },
          ...{ refclassid: catalogOid('pg_authid'), refobjid: oidOf(role), deptype: role === object.owner ? 'o' : 'a' },
        })),
    );
  return [
    ...rowsOf(
      'pg_namespace',
      namespaces.flatMap(({ schema }) => schema ?? []),
      accessToSchema,
    ),
    ...rowsOf(
      'pg_class',
      relations.flatMap(({ table, sequence }) => table ?? sequence ?? []),
      accessToRelation,
    ),
    ...rowsOf('pg_type', typesOf(context), accessToType),
    ...rowsOf('pg_proc', routinesOf(context), accessToRoutine),
    ...rowsOf('pg_collation', collationsIn(context)),
    ...rowsOf('pg_statistic_ext', statisticsOf(context)),
    ...rowsOf('pg_publication', publicationsIn(context.state, context.database.id)),
  ];
}

export const DEPENDENCY_TABLES: readonly SystemTable[] = [
  catalogTable('pg_depend', dependRows),
  catalogTable('pg_shdepend', roleRows),
];
