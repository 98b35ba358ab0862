import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type {
  DefElem,
  DeleteStmt,
  ExplainStmt,
  InsertStmt,
  MergeStmt,
  Node,
  SelectStmt,
  TruncateStmt,
  UpdateStmt,
} from 'libpg-query';
import type {
  DeleteStatement,
  InsertStatement,
  MergeStatement,
  SelectStatement,
  UpdateStatement,
  WriteStatement,
  WritesInWith,
} from '../../statement/queries.ts';
import type { Statement } from '../../statement/statement.ts';
import { tableNameOf } from '../names.ts';
import { booleanOption } from '../options.ts';
import { at } from '../position.ts';
import { bodiesOf, refuseClauses, type Tag, tagOf, wordOf } from '../tree.ts';
import { hasWritesInWith } from '../with-writes.ts';

/** Gives nothing for any other statement than a query or a change of rows. */
export function readQuery(node: Node, text: string): SelectStatement | WriteStatement | undefined {
  if ('SelectStmt' in node) return select(node.SelectStmt, text);
  if ('InsertStmt' in node) return insert(node.InsertStmt, text);
  if ('UpdateStmt' in node) return update(node.UpdateStmt, text);
  if ('DeleteStmt' in node) return deleteRows(node.DeleteStmt, text);
  return 'MergeStmt' in node ? merge(node.MergeStmt, text) : undefined;
}

export function writesInWith(tree: Node, text: string): WritesInWith | undefined {
  return hasWritesInWith(tree) ? { kind: 'writesInWith', whole: { tree, text } } : undefined;
}

export function merge(tree: MergeStmt, text: string): MergeStatement {
  if (tree.withClause?.recursive)
    throw new ColonnadeError('42601', 'WITH RECURSIVE is not supported for MERGE statement');
  refuseClauses({
    'RETURNING in MERGE': tree.returningClause,
  });
  return { kind: 'merge', table: tableNameOf(tree.relation, text), merge: { tree, text } };
}

export function select(tree: SelectStmt, text: string): SelectStatement {
  return { kind: 'select', query: { tree, text } };
}

export function insert(tree: InsertStmt, text: string): InsertStatement {
  return { kind: 'insert', table: tableNameOf(tree.relation, text), insert: { tree, text } };
}

export function update(tree: UpdateStmt, text: string): UpdateStatement {
  return { kind: 'update', table: tableNameOf(tree.relation, text), update: { tree, text } };
}

export function deleteRows(tree: DeleteStmt, text: string): DeleteStatement {
  return { kind: 'delete', table: tableNameOf(tree.relation, text), delete: { tree, text } };
}

export function truncate(tree: TruncateStmt): Statement {
  const tables = bodiesOf(tree.relations, 'RangeVar').map((table) => tableNameOf(table));
  return {
    kind: 'truncate',
    tables,
    restartIdentity: tree.restart_seqs ?? false,
    cascade: tree.behavior === 'DROP_CASCADE',
  };
}

type Explain = Extract<Statement, { kind: 'explain' }>;
type ExplainOptions = Pick<Explain, 'analyze' | 'verbose' | 'format'>;

export function explain(tree: ExplainStmt, text: string): Statement {
  const statement = explained(present(tree.query), text);
  const options: ExplainOptions = { analyze: false, verbose: false, format: 'text' };
  for (const option of bodiesOf(tree.options, 'DefElem')) {
    Object.assign(
      options,
      at(text, option.location, () => explainOption(option)),
    );
  }
  return { kind: 'explain', statement, ...options };
}

/** All else that the grammar lets follow EXPLAIN. */
const UNEXPLAINED: { readonly [T in Tag]?: string } = {
  DeclareCursorStmt: 'DECLARE',
  CreateTableAsStmt: 'CREATE … AS',
  RefreshMatViewStmt: 'REFRESH MATERIALIZED VIEW',
};

function explained(node: Node, text: string): Explain['statement'] {
  const statement = writesInWith(node, text) ?? readQuery(node, text);
  if (statement) return statement;
  throw unsupported(`EXPLAIN of ${UNEXPLAINED[tagOf(node)]}`);
}

/** They choose among figures that only PostgreSQL's plans have. */
const INERT_OPTIONS = ['costs', 'buffers', 'timing', 'summary', 'settings', 'wal'];

function explainOption(option: DefElem): Partial<ExplainOptions> {
  const { defname = '', arg } = option;
  if (defname === 'format') {
    const value = (arg && wordOf(arg))?.toLowerCase();
    if (value === 'text' || value === 'json') return { format: value };
    throw unsupported(`EXPLAIN format "${value ?? ''}"`, { hint: 'The formats are TEXT and JSON.' });
  }
  if (defname === 'analyze' || defname === 'verbose') return { [defname]: booleanOption(option) };
  if (!INERT_OPTIONS.includes(defname)) throw new ColonnadeError('42601', `unrecognized EXPLAIN option "${defname}"`);
  booleanOption(option);
  return {};
}
