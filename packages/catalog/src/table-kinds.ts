// One description for each kind of table. Other code asks what a table can do, and not which kind it is.
import type { Index, Table } from './tables.ts';

type Capability = 'segments' | 'writes' | 'parents' | 'members' | 'union' | 'query' | 'external';

interface TableKind {
  /** What messages and listings call it. */
  readonly name: string;
  readonly has: readonly Capability[];
  /** Why it takes no writes. */
  readonly readOnly?: string;
}

const ELSEWHERE = 'its rows are written at its own server';

export const TABLE_KINDS = {
  stored: { name: 'table', has: ['segments', 'writes', 'parents'] },
  view: { name: 'view', has: ['query'], readOnly: 'a view has no rows of its own' },
  foreign: { name: 'foreign table', has: ['external', 'parents'], readOnly: ELSEWHERE },
  remote: { name: 'remote table', has: ['external'], readOnly: ELSEWHERE },
  merge: {
    name: 'merge table',
    has: ['members', 'union'],
    readOnly: 'it is not partitioned, so no one member is the right one',
  },
  replica: {
    name: 'replica table',
    has: ['members'],
    readOnly: 'each of its members must be written by itself, with the same rows',
  },
} as const satisfies Record<Table['kind'], TableKind>;

type Having<C, T = Table> = T extends Table
  ? C extends (typeof TABLE_KINDS)[T['kind']]['has'][number]
    ? T
    : never
  : never;

function capability<C extends Capability>(wanted: C): (table: Table | undefined) => table is Having<C> {
  const kinds: Record<Table['kind'], TableKind> = TABLE_KINDS;
  return (table): table is Having<C> => table !== undefined && kinds[table.kind].has.includes(wanted);
}

/** Its rows are on this cluster's nodes, so it has a placement, a sort key and indexes. */
export const hasSegments = capability('segments');
/** Statements may change its rows. A partitioned merge table only passes a write on to members that have this. */
export const isWritable = capability('writes');
/** It may be a partition, or inherit, and so has checks. */
export const canHaveParents = capability('parents');
export const hasMembers = capability('members');
/** Each of its members has a share of its rows, and not all of them. */
export const unitesMembers = capability('union');
/** It is defined by a query, and depends on what that names. */
export const hasQuery = capability('query');
/** Its rows are another system's. */
export const isExternal = capability('external');

export function indexesOf(table: Table | undefined): readonly Index[] {
  return hasSegments(table) ? table.indexes : [];
}
