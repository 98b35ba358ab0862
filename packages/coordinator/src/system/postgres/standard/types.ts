// The tables of `information_schema` about types and collations.
import { type DefinedType, domainOf } from '@colonnade/catalog';
import { elementOf } from '@colonnade/sql';
import type { NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { defaultText } from '../../written-text.ts';
import { collationRows } from '../collations.ts';
import { typesOf } from '../defined-types.ts';
import { objectsOf, type Relation } from '../objects.ts';
import { collationNamed, dataType, named, sizesOf, standardTables, underlyingType } from './names.ts';

const domainsOf = (context: NameContext): DefinedType[] => typesOf(context).filter(({ domain }) => domain);
const compositesOf = (context: NameContext): Relation[] =>
  objectsOf(context).relations.filter(({ composite }) => composite);

function collationsOf(context: NameContext): SystemRow[] {
  const schemas = new Map(objectsOf(context).namespaces.map((namespace) => [namespace.oid, namespace]));
  return collationRows(context).flatMap(({ collname: name, collnamespace }) => {
    const namespace = schemas.get(collnamespace);
    return namespace ? [named(context, 'collation', { name, namespace })] : [];
  });
}

function elementRows(context: NameContext, relations: readonly Relation[], object_type: string): SystemRow[] {
  return relations.flatMap((relation) =>
    relation.columns
      .filter((column) => column.type.kind === 'array' && !domainOf(column, context.state.types))
      .map(({ id, type }) => ({
        ...named(context, 'object', relation),
        ...{
          object_type,
          collection_type_identifier: String(id),
          data_type: dataType(elementOf(type)),
          dtd_identifier: `a${id}`,
        },
        ...named(context, 'udt', underlyingType(context, { type: elementOf(type) })),
      })),
  );
}

export const STANDARD_TYPES: readonly SystemTable[] = [
  catalogTable('domains', (context) =>
    domainsOf(context).map((own) => {
      const { type, domain } = own;
      const { sql, timeZone, types } = domain?.default ?? {};
      return {
        ...{ ...named(context, 'domain', own), ...named(context, 'udt', underlyingType(context, { type })) },
        ...{ data_type: dataType(type), ...sizesOf(type), ...collationNamed(context, type), dtd_identifier: '1' },
        domain_default: defaultText(context, { type, default: sql, defaultZone: timeZone, defaultTypes: types }),
      };
    }),
  ),
  catalogTable('domain_udt_usage', (context) =>
    domainsOf(context).map((own) => ({
      ...named(context, 'udt', underlyingType(context, { type: own.type })),
      ...named(context, 'domain', own),
    })),
  ),
  catalogTable('user_defined_types', (context) =>
    compositesOf(context).map((type) => ({
      ...named(context, 'user_defined_type', type),
      user_defined_type_category: 'STRUCTURED',
      is_instantiable: 'YES',
    })),
  ),
  catalogTable('attributes', (context) =>
    compositesOf(context).flatMap((type) =>
      type.columns.map((column) => ({
        ...{
          ...named(context, 'udt', type),
          ...named(context, 'attribute_udt', domainOf(column, context.state.types) ?? underlyingType(context, column)),
        },
        ...{
          attribute_name: column.name,
          ordinal_position: column.id,
          is_nullable: 'YES',
          data_type: dataType(column.type),
        },
        ...{ ...sizesOf(column.type), ...collationNamed(context, column.type) },
        ...{ dtd_identifier: String(column.id), is_derived_reference_attribute: 'NO' },
      })),
    ),
  ),
  catalogTable('element_types', (context) => [
    ...elementRows(context, standardTables(context), 'TABLE'),
    ...elementRows(context, compositesOf(context), 'USER-DEFINED TYPE'),
  ]),
  catalogTable('character_sets', () => [
    { character_set_name: 'UTF8', character_repertoire: 'UCS', form_of_use: 'UTF8' },
  ]),
  catalogTable('collations', (context) => collationsOf(context).map((row) => ({ ...row, pad_attribute: 'NO PAD' }))),
  catalogTable('collation_character_set_applicability', (context) =>
    collationsOf(context).map((row) => ({ ...row, character_set_name: 'UTF8' })),
  ),
];
