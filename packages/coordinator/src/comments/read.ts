import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { type Body, itemsOf, objectName, stringsOf } from '@colonnade/sql';

const OBJECTS = [
  'table',
  'view',
  'materialized view',
  'foreign table',
  'index',
  'sequence',
  'extension',
  'column',
  'tabconstraint',
  'schema',
  'database',
  'role',
  'foreign server',
  'publication',
  'subscription',
  'type',
  'domain',
] as const;

export interface CommentStatement {
  readonly kind: 'comment';
  readonly object: (typeof OBJECTS)[number];
  /** The parts of its name. A column's or a constraint's own name follows its table's. */
  readonly names: readonly string[];
  /** Empty to remove the comment. */
  readonly text: string;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly comment: CommentStatement;
  }
}

const SPELLED: Readonly<Record<string, string>> = {
  MATVIEW: 'MATERIALIZED VIEW',
  FDW: 'FOREIGN DATA WRAPPER',
  'STATISTIC EXT': 'STATISTICS',
  DOMCONSTRAINT: 'CONSTRAINT … ON DOMAIN',
};

export function readComment(tree: Body<'CommentStmt'>): CommentStatement {
  const word = objectName(tree.objtype);
  const object = OBJECTS.find((known) => known === (SPELLED[word] ?? word).toLowerCase());
  if (!object) throw unsupported(`COMMENT ON ${SPELLED[word] ?? word}`);
  const name = present(tree.object);
  const names = stringsOf('TypeName' in name ? name.TypeName.names : 'List' in name ? itemsOf(name) : [name]);
  if (object === 'column' && names.length < 2) throw new ColonnadeError('42601', 'column name must be qualified');
  return { kind: 'comment', object, names, text: tree.comment ?? '' };
}
