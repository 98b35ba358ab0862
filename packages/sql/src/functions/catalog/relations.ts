// The catalog functions about relations: their sizes, partitions and definitions.
import { BIGINT, BOOLEAN, INTEGER, TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { call, FALSE, integerLiteral, literal, textLiteral } from '../constructors.ts';
import { alias, type Builder, type Definition } from '../definition.ts';
import { expanding, ifKnown, inBothForms, ofObject, unlessNull } from './arguments.ts';
import { factOf } from './look-up.ts';
import { factSet, REGCLASS } from './partition-sets.ts';
import { INDEX_COLUMN_KEYS } from './system-catalog.ts';

const NO_BYTES = literal(BIGINT, 0n);

export const columnKey = (build: Builder, oid: Expression, position: Expression): Expression =>
  build.call('+', build.call('*', build.cast(oid, BIGINT), integerLiteral(INDEX_COLUMN_KEYS)), position);

function definitionText(build: Builder, fact: 'index' | 'constraint', oid: Expression, pretty: Expression): Expression {
  const form = (prefix: '' | 'pretty '): Expression => factOf(build, `${prefix}${fact} definition`, oid);
  if (pretty.kind === 'literal' && pretty.value !== null) return form(pretty.value ? 'pretty ' : '');
  return build.call('case', pretty, form('pretty '), form(''));
}

function indexDefinition(build: Builder, oid: Expression, position: Expression, pretty: Expression): Expression {
  const whole = (): Expression => definitionText(build, 'index', oid, pretty);
  const part = (): Expression => factOf(build, 'index column', columnKey(build, oid, position));
  if (position.kind === 'literal') return position.value === 0n ? whole() : part();
  return build.call('case', build.call('=', position, integerLiteral(0)), whole(), part());
}

const ofRelation = (signature: string, value: Expression): Definition[] =>
  inBothForms(signature, 'regclass', (build, oid) => ifKnown(build, 'visible', oid, value));

const relationOf = (name: string, fact: 'partition root' | 'replica index'): Definition[] =>
  inBothForms(`${name}(object): regclass`, 'regclass', (build, oid) =>
    call('cast', [factOf(build, fact, oid, INTEGER)], REGCLASS),
  );

export const RELATION_FUNCTIONS: readonly Definition[] = [
  // The catalogs hold an expression as its text.
  expanding('pg_get_expr(text, bigint): text', (build, expression) => build.cast(expression, TEXT)),
  expanding('pg_get_expr(text, bigint, boolean): text', (build, expression) => build.cast(expression, TEXT)),
  ...['', ', boolean', ', integer'].flatMap((layout) =>
    ofObject(`pg_get_viewdef(object${layout}): text`, 'regclass', 'view definition'),
  ),
  ...['', ', boolean'].flatMap((layout) => [
    expanding(`pg_get_ruledef(bigint${layout}): text`, (build, oid) => factOf(build, 'rule definition', oid)),
    // There are no triggers, so no OID names one.
    expanding(`pg_get_triggerdef(bigint${layout}): text`, () => literal(TEXT, null)),
  ]),
  alias('pg_get_indexdef(bigint): text', 'pg_get_indexdef', integerLiteral(0), FALSE),
  expanding('pg_get_indexdef(bigint, integer, boolean): text', indexDefinition),
  alias('pg_get_constraintdef(bigint): text', 'pg_get_constraintdef', FALSE),
  expanding('pg_get_constraintdef(bigint, boolean): text', (build, oid, pretty) =>
    definitionText(build, 'constraint', oid, pretty),
  ),
  ...ofObject('pg_get_partkeydef(object): text', 'regclass', 'partition key definition'),
  ...ofObject('pg_get_partition_constraintdef(object): text', 'regclass', 'partition constraint definition'),
  ...inBothForms('pg_partition_ancestors(object): setof regclass', 'regclass', (build, oid) =>
    factSet(build, 'partition ancestors', oid, REGCLASS),
  ),
  ...relationOf('pg_partition_root', 'partition root'),
  ...relationOf('pg_get_replica_identity_index', 'replica index'),
  ...ofObject('pg_relation_is_publishable(object): boolean', 'regclass', 'publishable', BOOLEAN),
  ...ofObject('pg_relation_is_updatable(object, boolean): integer', 'regclass', 'updatable events', INTEGER),
  ...ofObject('row_security_active(object): boolean', 'regclass', 'row security active', BOOLEAN),
  ...['pg_table_size', 'pg_relation_size', 'pg_total_relation_size'].flatMap((name) =>
    ofObject(`${name}(object): bigint`, 'regclass', 'bytes', BIGINT),
  ),
  ...inBothForms('pg_relation_size(object, text): bigint', 'regclass', (build, oid, fork) =>
    unlessNull(
      build,
      [oid, fork],
      build.call('case', build.call('=', fork, textLiteral('main')), factOf(build, 'bytes', oid, BIGINT), NO_BYTES),
    ),
  ),
  ...ofRelation('pg_indexes_size(object): bigint', NO_BYTES),
  // An index is not stored, so it is never scanned. Scans of tables are not counted.
  expanding('pg_stat_get_numscans(bigint): bigint', (build, oid) => ifKnown(build, 'index definition', oid, NO_BYTES)),
  ...ofObject('pg_database_size(object): bigint', 'database', 'bytes', BIGINT),
  ...ofObject('pg_tablespace_size(object): bigint', 'tablespace', 'bytes', BIGINT),
  expanding('pg_tablespace_location(bigint): text', (build, oid) =>
    ifKnown(build, 'tablespace name', oid, textLiteral('')),
  ),
  // No relation is one file.
  ...ofRelation('pg_relation_filepath(object): text', literal(TEXT, null)),
  ...ofRelation('pg_relation_filenode(object): bigint', literal(BIGINT, null)),
];
