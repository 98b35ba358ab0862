import {
  definitionIdOf,
  descriptionOf,
  domainOf,
  hasQuery,
  INTEGER,
  isMaterialized,
  NAME,
  type Sequence,
  type SqlType,
  TEXT,
  typeName,
} from '@colonnade/catalog';
import { collationMarked } from '../../../names/collations.ts';
import type { NameContext } from '../../../session/contexts.ts';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { isUpdatable } from '../../../writes/through-views.ts';
import { defaultText } from '../../written-text.ts';
import { deferralOf, isEnforced } from '../constraint-traits.ts';
import { schemaNameOf } from '../defined-types.ts';
import { viewDefinition } from '../definitions.ts';
import { type Constraint, objectsOf, type Relation } from '../objects.ts';

import { catalogName } from '../type-traits.ts';
import { NO_TEXT } from './columns.ts';

const TABLE = { table_catalog: NAME, table_schema: NAME, table_name: NAME };
const CONSTRAINT = { constraint_catalog: NAME, constraint_schema: NAME, constraint_name: NAME };
const NO = always(TEXT, 'NO');

const CONSTRAINT_TYPES = { primaryKey: 'PRIMARY KEY', unique: 'UNIQUE', check: 'CHECK', reference: 'FOREIGN KEY' };
const BITS: Partial<Record<SqlType['kind'], number>> = { smallint: 16, integer: 32, bigint: 64, real: 24, double: 53 };
const MAX_CHARACTER_BYTES = 4;
const MAX_TEXT_BYTES = 2 ** 30;

const yesOrNo = (fact: unknown): string => (fact ? 'YES' : 'NO');

function tableOf({ database }: NameContext, { namespace, name }: Relation): Record<keyof typeof TABLE, string> {
  return { table_catalog: database.name, table_schema: namespace.name, table_name: name };
}

function positionInKey(constraint: Constraint, at: number): number | undefined {
  if (constraint.kind !== 'reference') return undefined;
  const { index, columns } = constraint.to;
  return index && index.columns.findIndex(({ name }) => name === columns[at]?.name) + 1;
}

function constraintOf({ database }: NameContext, { on, name }: Constraint): Record<keyof typeof CONSTRAINT, string> {
  return { constraint_catalog: database.name, constraint_schema: on.namespace.name, constraint_name: name };
}

/** The standard knows no materialized views. */
const standardTables = (context: NameContext): Relation[] =>
  objectsOf(context).tables.filter(({ table }) => !isMaterialized(table));

function tableType({ table, namespace }: Relation): string {
  if (!table || hasQuery(table)) return 'VIEW';
  return namespace.schema?.session ? 'LOCAL TEMPORARY' : 'BASE TABLE';
}

function dataType(type: SqlType): string {
  if (type.kind === 'array') return 'ARRAY';
  if (type.kind === 'citext' || definitionIdOf(type) !== undefined) return 'USER-DEFINED';
  return type.domain ?? (type.kind === 'char' ? 'character' : typeName(descriptionOf(type).type));
}

function typeNames(
  context: NameContext,
  type: SqlType,
  domainId: number | undefined,
): Record<`domain_${'schema' | 'name'}` | 'udt_schema', string | undefined> {
  const [own, domain] = [definitionIdOf(type), domainId].map((id) => context.state.types.get(id ?? -1));
  return {
    udt_schema: own ? schemaNameOf(context, own) : 'pg_catalog',
    domain_schema: domain && schemaNameOf(context, domain),
    domain_name: domain?.name,
  };
}

const SIZES = {
  character_maximum_length: INTEGER,
  character_octet_length: INTEGER,
  numeric_precision: INTEGER,
  numeric_precision_radix: INTEGER,
  numeric_scale: INTEGER,
  datetime_precision: INTEGER,
};

function sizesOf(type: SqlType): Record<keyof typeof SIZES, number | undefined> {
  const among = (...kinds: SqlType['kind'][]): boolean => !type.domain && kinds.includes(type.kind);
  const length = 'length' in type ? type.length : undefined;
  const precision = 'precision' in type ? type.precision : undefined;
  const bits = type.domain ? undefined : BITS[type.kind];
  const bytes = length === undefined ? MAX_TEXT_BYTES : length * MAX_CHARACTER_BYTES;
  const digits = among('time', 'timetz', 'timestamp', 'timestamptz', 'interval') ? (precision ?? 6) : undefined;
  return {
    character_maximum_length: length,
    character_octet_length: among('text', 'varchar', 'char') ? bytes : undefined,
    numeric_precision: among('decimal') ? precision : bits,
    numeric_precision_radix: among('decimal', 'numeric') ? 10 : bits && 2,
    numeric_scale: 'scale' in type ? type.scale : among('smallint', 'integer', 'bigint') ? 0 : undefined,
    datetime_precision: among('date') ? 0 : digits,
  };
}

function identityColumns(
  sequence: Sequence | undefined,
): Record<`identity_${'start' | 'increment' | 'maximum' | 'minimum' | 'cycle'}`, string | undefined> {
  return {
    identity_start: sequence?.start,
    identity_increment: sequence?.increment,
    identity_maximum: sequence?.max,
    identity_minimum: sequence?.min,
    identity_cycle: yesOrNo(sequence?.cycle),
  };
}

export const INFORMATION_TABLES: readonly SystemTable[] = [
  systemTable('schemata', { catalog_name: NAME, schema_name: NAME, schema_owner: NAME }, (context) =>
    objectsOf(context).namespaces.map(({ name, owner }) => ({
      catalog_name: context.database.name,
      schema_name: name,
      schema_owner: context.state.roles.get(owner)?.name,
    })),
  ),
  systemTable('tables', { ...TABLE, table_type: TEXT, is_typed: NO }, (context) =>
    standardTables(context).map((table) => ({ ...tableOf(context, table), table_type: tableType(table) })),
  ),
  systemTable(
    'views',
    { ...TABLE, view_definition: TEXT, check_option: TEXT, is_updatable: TEXT, is_insertable_into: TEXT },
    (context) =>
      objectsOf(context)
        .tables.filter(({ table }) => hasQuery(table))
        .map((view) => ({ view, updatable: yesOrNo(view.table !== undefined && isUpdatable(context, view.table)) }))
        .map(({ view, updatable }) => ({
          ...tableOf(context, view),
          is_updatable: updatable,
          is_insertable_into: updatable,
          view_definition: viewDefinition(context, view),
          check_option: (hasQuery(view.table) && view.table.checkOption?.toUpperCase()) || 'NONE',
        })),
  ),
  systemTable(
    'columns',
    {
      ...TABLE,
      column_name: NAME,
      ordinal_position: INTEGER,
      column_default: TEXT,
      is_nullable: TEXT,
      data_type: TEXT,
      ...SIZES,
      collation_name: NAME,
      domain_schema: NAME,
      domain_name: NAME,
      udt_catalog: NAME,
      udt_schema: NAME,
      udt_name: NAME,
      is_identity: TEXT,
      identity_generation: TEXT,
      identity_start: TEXT,
      identity_increment: TEXT,
      identity_maximum: TEXT,
      identity_minimum: TEXT,
      identity_cycle: TEXT,
      is_generated: always(TEXT, 'NEVER'),
      generation_expression: NO_TEXT,
    },
    (context) =>
      standardTables(context).flatMap((table) =>
        table.columns.map(({ id, name, type, domain, notNull, identity, ...column }) => ({
          ...tableOf(context, table),
          column_name: name,
          ordinal_position: id,
          column_default: defaultText(context, { ...column, type }),
          is_nullable: yesOrNo(!notNull && !domainOf({ type, domain }, context.state.types)?.domain?.notNull),
          data_type: dataType(type),
          ...sizesOf(type),
          collation_name: collationMarked(context, type.collation)?.name ?? type.collation,
          udt_catalog: context.database.name,
          ...typeNames(context, type, domainOf({ type, domain }, context.state.types)?.id),
          udt_name: catalogName(type),
          is_identity: yesOrNo(identity),
          identity_generation: identity && (identity.always ? 'ALWAYS' : 'BY DEFAULT'),
          ...identityColumns(context.state.sequences.get(identity?.sequence ?? -1)),
        })),
      ),
  ),
  systemTable(
    'table_constraints',
    {
      ...CONSTRAINT,
      ...TABLE,
      constraint_type: TEXT,
      is_deferrable: TEXT,
      initially_deferred: TEXT,
      enforced: TEXT,
    },
    (context) =>
      objectsOf(context).constraints.map((constraint) => ({
        ...constraintOf(context, constraint),
        ...tableOf(context, constraint.on),
        constraint_type: CONSTRAINT_TYPES[constraint.kind],
        is_deferrable: yesOrNo(deferralOf(constraint) !== undefined),
        initially_deferred: yesOrNo(deferralOf(constraint) === 'deferred'),
        enforced: yesOrNo(isEnforced(constraint)),
      })),
  ),
  systemTable(
    'key_column_usage',
    {
      ...CONSTRAINT,
      ...TABLE,
      column_name: NAME,
      ordinal_position: INTEGER,
      position_in_unique_constraint: INTEGER,
    },
    (context) =>
      objectsOf(context).constraints.flatMap((constraint) =>
        (constraint.kind === 'check' ? [] : constraint.key.columns).map(({ name }, at) => ({
          ...constraintOf(context, constraint),
          ...tableOf(context, constraint.on),
          column_name: name,
          ordinal_position: at + 1,
          position_in_unique_constraint: positionInKey(constraint, at),
        })),
      ),
  ),
];
