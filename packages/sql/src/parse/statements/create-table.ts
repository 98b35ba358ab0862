import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { ColumnDef, Constraint, CreateStmt, DefElem, Node, RangeVar } from 'libpg-query';
import { checkLimit } from '../../limits.ts';
import type { ColumnDefinition, Statement, TableDefinition } from '../../statement.ts';
import { checkCollation } from '../collation.ts';
import { checkDistinctColumns, firstRepeated, parseIdentifiers, tableNameOf } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, locationOf, refuseClauses, wordOf } from '../tree.ts';
import { typeOf } from '../types.ts';

export type CreateTable = Extract<Statement, { kind: 'createTable' }>;

export function createTable(tree: CreateStmt, text: string): CreateTable {
  checkPermanent(tree.relation);
  refuseClauses({
    'PARTITION OF': tree.partbound,
    INHERITS: tree.inhRelations,
    'PARTITION BY on a table that is not a merge table': tree.partspec,
    'CREATE TABLE OF': tree.ofTypename,
    'ON COMMIT': tree.oncommit !== 'ONCOMMIT_NOOP',
    TABLESPACE: tree.tablespacename,
    'a table access method': tree.accessMethod,
    'a table without columns': !tree.tableElts,
  });
  const elements = tree.tableElts ?? [];
  checkLimit('tableColumns', elements.length);
  const columns = elements.map((element) => at(text, locationOf(element), () => tableElement(element, text)));
  checkDistinctColumns(columns.map((column) => column.name));
  return {
    kind: 'createTable',
    table: tableNameOf(tree.relation, text),
    ifNotExists: tree.if_not_exists ?? false,
    columns,
    definition: storage(bodiesOf(tree.options, 'DefElem'), text),
  };
}

export function checkPermanent(table: RangeVar | undefined): void {
  refuseClauses({ TEMPORARY: table?.relpersistence === 't', UNLOGGED: table?.relpersistence === 'u' });
}

function tableElement(element: Node, text: string): ColumnDefinition {
  if ('ColumnDef' in element) return columnDefinition(element.ColumnDef, text);
  throw 'Constraint' in element ? refusedConstraint(element.Constraint) : unsupported('LIKE in CREATE TABLE');
}

function columnDefinition(column: ColumnDef, text: string): ColumnDefinition {
  refuseClauses({ COMPRESSION: column.compression, STORAGE: column.storage_name, OPTIONS: column.fdwoptions });
  const name = present(column.colname);
  const type = at(text, column.typeName?.location, () => typeOf(present(column.typeName)));
  if (column.collClause) checkCollation(column.collClause, type);
  const constraints = bodiesOf(column.constraints, 'Constraint');
  const said = new Set(constraints.map((constraint) => at(text, constraint.location, () => saysNotNull(constraint))));
  if (said.size > 1) throw new ColonnadeError('42601', `conflicting NULL/NOT NULL declarations for column "${name}"`);
  return { name, type, notNull: said.has(true) };
}

function saysNotNull(constraint: Constraint): boolean {
  if (constraint.contype !== 'CONSTR_NULL' && constraint.contype !== 'CONSTR_NOTNULL') {
    throw refusedConstraint(constraint);
  }
  refuseClauses({ 'a named constraint': constraint.conname, 'NO INHERIT': constraint.is_no_inherit });
  return constraint.contype === 'CONSTR_NOTNULL';
}

function refusedConstraint({ contype = 'CONSTR_NULL' }: Constraint): ColonnadeError {
  const names: Partial<Record<typeof contype, string>> = {
    CONSTR_PRIMARY: 'PRIMARY KEY',
    CONSTR_FOREIGN: 'FOREIGN KEY',
    CONSTR_EXCLUSION: 'EXCLUDE',
    CONSTR_NOTNULL: 'NOT NULL as a table constraint',
  };
  return unsupported(names[contype] ?? contype.replace(/^CONSTR_(ATTR_)?/, '').replace('_', ' '));
}

type Storage = Extract<TableDefinition, { kind: 'stored' }>;

function storage(options: readonly DefElem[], text: string): Storage {
  const repeated = firstRepeated(options.map((option) => option.defname ?? ''));
  if (repeated) throw new ColonnadeError('22023', `parameter "${repeated}" specified more than once`);
  const definition: Storage = { kind: 'stored', shardKey: [], sortKey: [] };
  for (const option of options)
    Object.assign(
      definition,
      at(text, option.location, () => storageOption(option)),
    );
  if (definition.shard !== undefined && definition.shardKey.length > 0) {
    throw new ColonnadeError('22023', 'a table cannot have both "shard" and "shard_key"');
  }
  return definition;
}

function storageOption({ defnamespace, defname, arg }: DefElem): Partial<Storage> {
  const name = defnamespace ? `${defnamespace}.${defname}` : defname;
  if (name !== 'shard' && name !== 'shard_key' && name !== 'sort_key') {
    throw unsupported(`table parameter "${name}"`, { hint: 'The parameters are shard, shard_key and sort_key.' });
  }
  const value = arg && wordOf(arg);
  if (!value) throw new ColonnadeError('22023', `parameter "${name}" requires a value`);
  if (name === 'shard') return { shard: shardOf(value) };
  // A bare name has been through the parser already.
  const columns = 'TypeName' in arg ? [value] : parseIdentifiers(value);
  checkDistinctColumns(columns);
  return name === 'shard_key' ? { shardKey: columns } : { sortKey: columns };
}

function shardOf(value: string): 'all' | number {
  if (value.toLowerCase() === 'all') return 'all';
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new ColonnadeError('22023', `invalid value for parameter "shard": ${value}`, {
    hint: 'Give all for a mirror table, or the number of a shard, counted from 1.',
  });
}
