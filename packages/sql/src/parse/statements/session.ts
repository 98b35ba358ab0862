import { BOOLEAN, INTERVAL } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { DefElem, Node, TransactionStmt, VariableSetStmt, VariableShowStmt } from 'libpg-query';
import { unlessItFails } from '../../functions/values/errors.ts';
import { intervalWithFields } from '../../functions/values/interval-fields.ts';
import { formatValue, parseValue } from '../../functions/values/text.ts';
import type { Statement, TransactionModes } from '../../statement/statement.ts';
import { bodiesOf, bodyIf, integerOf, objectName, refuseClauses, wordOf } from '../tree.ts';

export function set(tree: VariableSetStmt): Statement {
  if (tree.name === 'TRANSACTION' && tree.kind === 'VAR_SET_MULTI')
    return { kind: 'setTransaction', ...modes(tree.args) };
  if (tree.name === 'SESSION CHARACTERISTICS' && tree.kind === 'VAR_SET_MULTI')
    return { kind: 'setDefaultModes', ...modes(tree.args) };
  const [name, values] = [tree.name?.toLowerCase() ?? 'all', settingValues(tree)];
  if (values.length > 0 && (name === 'transaction_read_only' || name === 'transaction_isolation'))
    return { kind: 'setTransaction', ...modeSetting(name, values.join(', ').toLowerCase()) };
  return { kind: 'set', name, values, local: tree.is_local };
}

/** A transaction's mode, written as a parameter. */
function modeSetting(name: string, value: string): TransactionModes {
  if (name === 'transaction_isolation') {
    if (/^(serializable|repeatable read|read (un)?committed)$/.test(value)) return isolationMode(value);
  } else {
    const readOnly = unlessItFails(() => parseValue(value, BOOLEAN, 'UTC'));
    if (typeof readOnly === 'boolean') return { readOnly };
  }
  throw new ColonnadeError('22023', `invalid value for parameter "${name}": "${value}"`);
}

export function settingValues(tree: VariableSetStmt): string[] {
  refuseClauses({
    'SET FROM CURRENT': tree.kind === 'VAR_SET_CURRENT',
    [`SET ${tree.name}`]: tree.kind === 'VAR_SET_MULTI',
  });
  return (tree.args ?? []).map((argument) => {
    const value = wordOf(argument) ?? intervalText(argument);
    if (value === undefined) throw unsupported('a setting whose value is not a name, a string or a number');
    return value;
  });
}

/** Only SET TIME ZONE takes an interval, of hours or of hours and minutes. */
function intervalText(node: Node): string | undefined {
  const cast = bodyIf(node, 'TypeCast');
  const text = cast?.arg && wordOf(cast.arg);
  if (text === undefined) return undefined;
  const [fields, precision] = cast?.typeName?.typmods?.map(integerOf) ?? [];
  const value = fields === undefined ? parseValue(text, INTERVAL, 'UTC') : intervalWithFields(text, fields, precision);
  return `INTERVAL '${formatValue(value, INTERVAL, 'UTC')}'`;
}

export function show(tree: VariableShowStmt): Statement {
  return { kind: 'show', name: present(tree.name).toLowerCase() };
}

export function transaction(tree: TransactionStmt): Statement {
  switch (tree.kind) {
    case 'TRANS_STMT_BEGIN':
    case 'TRANS_STMT_START':
      return { kind: 'begin', ...modes(tree.options) };
    case 'TRANS_STMT_SAVEPOINT':
      return { kind: 'savepoint', name: present(tree.savepoint_name) };
    case 'TRANS_STMT_RELEASE':
      return { kind: 'release', name: present(tree.savepoint_name) };
    case 'TRANS_STMT_ROLLBACK_TO':
      return { kind: 'rollbackTo', name: present(tree.savepoint_name) };
    case 'TRANS_STMT_COMMIT':
      return { kind: 'commit', chain: tree.chain };
    case 'TRANS_STMT_ROLLBACK':
      return { kind: 'rollback', chain: tree.chain };
    default:
      throw unsupported(
        tree.kind === 'TRANS_STMT_PREPARE' ? 'PREPARE TRANSACTION' : objectName(tree.kind, 'TRANS_STMT_'),
      );
  }
}

function modes(nodes: readonly Node[] | undefined): TransactionModes {
  return Object.assign({}, ...bodiesOf(nodes, 'DefElem').map(mode));
}

function mode({ defname, arg }: DefElem): TransactionModes {
  const value = wordOf(present(arg));
  if (defname === 'transaction_read_only') return { readOnly: value === '1' };
  refuseClauses({ DEFERRABLE: value === '1' });
  return defname === 'transaction_deferrable' ? {} : isolationMode(value);
}

function isolationMode(value: string | undefined): TransactionModes {
  refuseClauses({ SERIALIZABLE: value === 'serializable' });
  // As in PostgreSQL, READ UNCOMMITTED is READ COMMITTED.
  return { isolation: value === 'repeatable read' ? 'repeatableRead' : 'readCommitted' };
}
