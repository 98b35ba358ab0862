// Statements that ask for upkeep, which here is done unasked.
import { ColonnadeError } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  booleanOption,
  type Readers,
  refuseClauses,
  stringsOf,
  type TableName,
  tableNameOf,
} from '@colonnade/sql';

export interface MaintenanceStatement {
  readonly kind: 'maintenance';
  readonly tag: string;
  readonly outsideBlock?: boolean;
  /** What it names, which must exist. */
  readonly tables?: readonly { readonly name: TableName; readonly columns?: readonly string[] }[];
  readonly index?: TableName | undefined;
  readonly schema?: string | undefined;
  readonly database?: string | undefined;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly maintenance: MaintenanceStatement;
  }
}

const SWITCHES: Readonly<Record<string, readonly string[]>> = {
  ANALYZE: ['verbose', 'skip_locked'],
  VACUUM: 'verbose skip_locked analyze freeze full disable_page_skipping process_toast truncate'.split(' '),
  REINDEX: ['verbose', 'concurrently'],
  CLUSTER: ['verbose'],
};

/** Gives those that are on. */
function switchesOf(tag: string, nodes: Body<'VacuumStmt'>['options']): string[] {
  return bodiesOf(nodes, 'DefElem').flatMap((option) => {
    const { defname = '' } = option;
    if (tag === 'VACUUM' && ['index_cleanup', 'parallel'].includes(defname)) return [];
    refuseClauses({ TABLESPACE: tag === 'REINDEX' && defname === 'tablespace' });
    if (!SWITCHES[tag]?.includes(defname)) throw new ColonnadeError('42601', `unrecognized ${tag} option "${defname}"`);
    return booleanOption(option) ? [defname] : [];
  });
}

const kind = 'maintenance';

export const READERS: Readers = {
  VacuumStmt({ options, rels, is_vacuumcmd = false }) {
    const tag = is_vacuumcmd ? 'VACUUM' : 'ANALYZE';
    const analyzes = switchesOf(tag, options).includes('analyze') || !is_vacuumcmd;
    const tables = bodiesOf(rels, 'VacuumRelation').map(({ relation, va_cols }) => ({
      name: tableNameOf(relation),
      columns: stringsOf(va_cols),
    }));
    if (!analyzes && tables.some(({ columns }) => columns.length > 0))
      throw new ColonnadeError('0A000', 'ANALYZE option must be specified when a column list is provided');
    return { kind, tag, tables, outsideBlock: is_vacuumcmd };
  },
  ReindexStmt({ kind: object, relation, name, params }) {
    const tag = 'REINDEX';
    const outsideBlock = switchesOf(tag, params).includes('concurrently') || !relation;
    if (object === 'REINDEX_OBJECT_INDEX') return { kind, tag, outsideBlock, index: tableNameOf(relation) };
    if (relation) return { kind, tag, outsideBlock, tables: [{ name: tableNameOf(relation) }] };
    return { kind, tag, outsideBlock, ...(object === 'REINDEX_OBJECT_SCHEMA' ? { schema: name } : { database: name }) };
  },
  ClusterStmt({ relation, indexname, params }) {
    const tag = 'CLUSTER';
    switchesOf(tag, params);
    if (!relation) return { kind, tag, outsideBlock: true };
    const name = tableNameOf(relation);
    return { kind, tag, tables: [{ name }], index: indexname ? { ...name, name: indexname } : undefined };
  },
  CheckPointStmt: () => ({ kind, tag: 'CHECKPOINT' }),
  // No session can be listening.
  UnlistenStmt: () => ({ kind, tag: 'UNLISTEN' }),
  DiscardStmt: ({ target }) => (target === 'DISCARD_PLANS' ? { kind, tag: 'DISCARD PLANS' } : undefined),
};
