import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { DefElem, ExplainStmt, InsertStmt, SelectStmt } from 'libpg-query';
import type { InsertStatement, SelectStatement, Statement } from '../../statement.ts';
import { tableNameOf } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, bodyIf, refuseClauses, wordOf } from '../tree.ts';

export function select(tree: SelectStmt, text: string): SelectStatement {
  return { kind: 'select', query: { tree, text } };
}

export function insert(tree: InsertStmt, text: string): InsertStatement {
  refuseClauses({
    'ON CONFLICT': tree.onConflictClause,
    RETURNING: tree.returningClause,
    OVERRIDING: tree.override !== 'OVERRIDING_NOT_SET',
  });
  return { kind: 'insert', table: tableNameOf(tree.relation, text), insert: { tree, text } };
}

type ExplainOptions = Pick<Extract<Statement, { kind: 'explain' }>, 'analyze' | 'verbose' | 'format'>;

export function explain(tree: ExplainStmt, text: string): Statement {
  const query = bodyIf(tree.query, 'SelectStmt');
  const write = bodyIf(tree.query, 'InsertStmt');
  const statement = query ? select(query, text) : write && insert(write, text);
  if (!statement) throw unsupported('EXPLAIN of anything but SELECT and INSERT');
  const options: ExplainOptions = { analyze: false, verbose: false, format: 'text' };
  for (const option of bodiesOf(tree.options, 'DefElem')) {
    Object.assign(
      options,
      at(text, option.location, () => explainOption(option)),
    );
  }
  return { kind: 'explain', statement, ...options };
}

function explainOption({ defname = '', arg }: DefElem): Partial<ExplainOptions> {
  const value = (arg && wordOf(arg))?.toLowerCase();
  if (defname === 'format') {
    if (value === 'text' || value === 'json') return { format: value };
    throw unsupported('an EXPLAIN format other than TEXT and JSON');
  }
  if (defname !== 'analyze' && defname !== 'verbose') throw unsupported(`EXPLAIN option "${defname}"`);
  if (value === undefined || ['true', 'on', '1'].includes(value)) return { [defname]: true };
  if (['false', 'off', '0'].includes(value)) return { [defname]: false };
  throw new ColonnadeError('42601', `${defname} requires a Boolean value`);
}
