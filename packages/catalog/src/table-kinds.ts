// One description for each kind of table. Other code asks what a table can do, and not which kind it is.
import type { Index, StoredTable, Table } from './tables.ts';

type Capability =
  'segments' | 'writes' | 'parents' | 'members' | 'union' | 'query' | 'external' | 'server' | 'membership';

interface TableKind {
  /** What messages and listings call it. */
  readonly name: string;
  readonly has: readonly Capability[];
  /** Why it takes no writes. */
  readonly readOnly?: string;
  /** Its code in `sys.tables`, which is MonetDB's. */
  readonly typeId: number;
  /** Every kind of table is an ordinary one to PostgreSQL's clients. This tells them which it is. */
  readonly accessMethod?: { readonly oid: number; readonly name: string };
  /** What a statement such as COMMENT ON calls it, if not `table`. */
  readonly keyword?: string;
}

const ELSEWHERE = 'its rows are written at its own server';

const KINDS = {
  stored: {
    name: 'table',
    has: ['segments', 'writes', 'parents', 'membership'],
    typeId: 0,
    accessMethod: { oid: 11_000, name: 'columnar' },
  },
  view: { name: 'view', has: ['query'], readOnly: 'a view has no rows of its own', typeId: 1, keyword: 'view' },
  remote: {
    name: 'remote table',
    has: ['external', 'membership'],
    readOnly: ELSEWHERE,
    typeId: 5,
    accessMethod: { oid: 11_001, name: 'remote' },
  },
  foreign: {
    name: 'foreign table',
    has: ['external', 'server', 'parents', 'membership'],
    readOnly: ELSEWHERE,
    typeId: 8,
    accessMethod: { oid: 11_004, name: 'foreign' },
    keyword: 'foreign table',
  },
  merge: {
    name: 'merge table',
    has: ['members', 'union', 'membership'],
    readOnly: 'it is not partitioned, so no one member is the right one',
    typeId: 3,
    accessMethod: { oid: 11_002, name: 'merge' },
  },
  replica: {
    name: 'replica table',
    has: ['members', 'membership'],
    readOnly: 'each of its members must be written by itself, with the same rows',
    typeId: 6,
    accessMethod: { oid: 11_003, name: 'replica' },
  },
} as const satisfies Record<Table['kind'], TableKind>;

export const TABLE_KINDS: Readonly<Record<Table['kind'], TableKind>> = KINDS;

const MATERIALIZED: TableKind = {
  ...KINDS.stored,
  name: 'materialized view',
  has: ['segments'],
  readOnly: 'only REFRESH MATERIALIZED VIEW changes its rows',
  keyword: 'materialized view',
};

/** A materialized view is kept as a stored table, and can do less. */
export function tableKindOf(table: Pick<Table, 'kind'>): TableKind {
  return 'materialized' in table && table.materialized ? MATERIALIZED : TABLE_KINDS[table.kind];
}

export const isMaterialized = (table: Table | undefined): boolean => !!table && tableKindOf(table) === MATERIALIZED;

/** It is read as a view is, and its segments only make that quicker. */
export function isLive(
  table: Table | undefined,
): table is StoredTable & { readonly materialized: { readonly live: true } } {
  return table?.kind === 'stored' && table.materialized?.live === true;
}

type Having<C, T = Table> = T extends Table ? (C extends (typeof KINDS)[T['kind']]['has'][number] ? T : never) : never;

function capability<C extends Capability>(wanted: C): (table: Table | undefined) => table is Having<C> {
  return (table): table is Having<C> => table !== undefined && tableKindOf(table).has.includes(wanted);
}

/** Its rows are on this cluster's nodes, so it has a placement, a sort key and indexes. */
export const hasSegments = capability('segments');
/** Statements may change its rows. A partitioned merge table only passes a write on to members that have this. */
export const isWritable = capability('writes');
/** It may be a partition, or inherit, and so has checks. */
export const canHaveParents = capability('parents');
/** It may be a member of a merge or replica table. */
export const canBeMember = capability('membership');
export const hasMembers = capability('members');
/** Each of its members has a share of its rows, and not all of them. */
export const unitesMembers = capability('union');
/** It is defined by a query, and depends on what that names. */
export const hasQuery = capability('query');
/** Its rows are another system's. */
export const isExternal = capability('external');
/** It is read at a foreign server, with a user mapping. */
export const hasServer = capability('server');

export function indexesOf(table: Table | undefined): readonly Index[] {
  return hasSegments(table) ? table.indexes : [];
}
