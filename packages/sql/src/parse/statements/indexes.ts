import type { Options } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { AlterTableCmd, AlterTableStmt, Constraint, IndexStmt, Node } from 'libpg-query';
import type { Statement } from '../../statement/statement.ts';
import type { KeyOptions, ParameterChanges } from '../../statement/tables.ts';
import { ExpressionTexts } from '../expression-text.ts';
import { tableNameOf } from '../names.ts';
import { bodiesOf, bodyOf, itemsOf, stringsOf } from '../tree.ts';
import { writtenPart } from './key-parts.ts';
import { checkParameters, checkTablespace, INDEX_PARAMETERS, parameterChanges } from './parameters.ts';
import { statisticsTarget } from './tuning.ts';

export function createIndex(tree: IndexStmt, text: string): Statement {
  const method = tree.accessMethod === 'rtree' ? 'gist' : present(tree.accessMethod);
  checkMethod(tree, method);
  checkTablespace(tree.tableSpace);
  const texts = new ExpressionTexts(text);
  const keys = texts.keys(tree.relation?.location);
  return {
    kind: 'createIndex',
    name: tree.idxname,
    table: tableNameOf(tree.relation, text),
    parts: bodiesOf(tree.indexParams, 'IndexElem').map((element, at) => writtenPart(element, keys[at])),
    where: tree.whereClause && texts.of(tree.whereClause),
    include: tree.indexIncludingParams && includedColumns(tree.indexIncludingParams),
    nullsNotDistinct: tree.nulls_not_distinct,
    parameters: indexParameters(tree.options, method),
    method,
    unique: tree.unique ?? false,
    concurrently: tree.concurrent ?? false,
    ifNotExists: tree.if_not_exists ?? false,
  };
}

/** What a PRIMARY KEY or UNIQUE says of its index. */
export function keyOptions(tree: Constraint): KeyOptions & { usingIndex?: string | undefined } {
  checkTablespace(tree.indexspace);
  return {
    include: tree.including && stringsOf(tree.including),
    nullsNotDistinct: tree.nulls_not_distinct,
    parameters: indexParameters(tree.options, 'btree'),
    usingIndex: tree.indexname,
  };
}

export function alterIndex(tree: AlterTableStmt, text: string): Statement | undefined {
  const index = tableNameOf(tree.relation, text);
  const commands = bodiesOf(tree.cmds, 'AlterTableCmd');
  if (commands[0]?.subtype === 'AT_AttachPartition')
    return { kind: 'attachIndex', index, part: tableNameOf(bodyOf(commands[0].def, 'PartitionCmd').name, text) };
  const changes = commands.map(indexChange);
  if (changes.includes(undefined)) return undefined;
  const targets = commands
    .filter(({ subtype }) => subtype === 'AT_SetStatistics')
    .map(({ num = 0, def }) => ({ position: num, target: statisticsTarget(def) }));
  return {
    kind: 'tuneIndex',
    targets,
    index,
    ifExists: tree.missing_ok ?? false,
    parameters: Object.assign({}, ...changes),
  };
}

function indexChange({ subtype, name, def }: AlterTableCmd): ParameterChanges | undefined {
  if (subtype === 'AT_SetRelOptions' || subtype === 'AT_ResetRelOptions')
    return parameterChanges(itemsOf(def), subtype === 'AT_ResetRelOptions');
  if (subtype === 'AT_SetTableSpace') checkTablespace(name);
  return subtype === 'AT_SetTableSpace' || subtype === 'AT_SetStatistics' ? {} : undefined;
}

function indexParameters(nodes: readonly Node[] | undefined, method: string): Options | undefined {
  return nodes && (checkParameters(parameterChanges(nodes), present(INDEX_PARAMETERS[method])) as Options);
}

function includedColumns(nodes: readonly Node[]): string[] {
  return bodiesOf(nodes, 'IndexElem').map((element) => {
    if (element.expr) throw unsupported('an expression in INCLUDE');
    const { name, ...options } = writtenPart(element, undefined);
    if (Object.keys(options).length === 0) return name;
    throw new ColonnadeError('42P17', 'an included column has no collation, operator class or order');
  });
}

function checkMethod({ unique, indexParams = [], indexIncludingParams }: IndexStmt, method: string): void {
  if (!Object.hasOwn(INDEX_PARAMETERS, method))
    throw new ColonnadeError('42704', `access method "${method}" does not exist`);
  const ordered = bodiesOf(indexParams, 'IndexElem').some(
    ({ ordering, nulls_ordering }) => ordering !== 'SORTBY_DEFAULT' || nulls_ordering !== 'SORTBY_NULLS_DEFAULT',
  );
  const lacked = Object.entries({
    'unique indexes': unique && method !== 'btree',
    'an order': ordered && method !== 'btree',
    'included columns': indexIncludingParams && ['hash', 'gin', 'brin'].includes(method),
    'multicolumn indexes': indexParams.length > 1 && ['hash', 'spgist'].includes(method),
  }).find(([, asked]) => asked);
  if (lacked) throw new ColonnadeError('0A000', `access method "${method}" does not support ${lacked[0]}`);
}
