// What the query history keeps of one statement or login.

export const MAX_RECORDED_NAME = 128;

export type EntryKind = 'read' | 'write' | 'definition' | 'other' | 'login';

/** A join that equates these columns of two tables. A grouping that moved rows is noted as a table's join to itself. */
export type JoinNote = readonly [
  left: number,
  leftColumns: readonly number[],
  right: number,
  rightColumns: readonly number[],
];

/** What advice is made from. Tables and columns are named by their ids. */
export interface Notes {
  readonly joins: readonly JoinNote[];
  /** The bytes that were shuffled or broadcast, by the table that they came from. */
  readonly moved: readonly (readonly [table: number, bytes: number])[];
  /** Columns by which a scan wanted few rows, with the bytes that it read all the same, or 0 if it skipped most. */
  readonly filters: readonly (readonly [table: number, column: number, bytes: number])[];
  /** If it aggregated, the tables that it read. */
  readonly grouped?: readonly number[] | undefined;
}

/** The arguments of `pg_stat_statements_reset`, in decimal. Zero stands for any. */
export interface Reset {
  readonly userid: string;
  readonly dbid: string;
  readonly queryid: string;
}

export interface Entry {
  readonly started: number;
  readonly kind: EntryKind;
  /** Who logged in. A failed login may name nobody. */
  readonly user?: number | undefined;
  readonly username?: string | undefined;
  readonly database?: string | undefined;
  readonly client?: string | undefined;
  readonly id?: string | undefined;
  readonly query: string;
  readonly ms: number;
  readonly rows?: number | undefined;
  readonly application?: string | undefined;
  readonly bytesRead?: number | undefined;
  readonly bytesMoved?: number | undefined;
  readonly memory?: number | undefined;
  readonly waitedMs?: number | undefined;
  /** Whose privileges applied, if not the user's. */
  readonly role?: string | undefined;
  /** It handled rows that its user may not see, so its measures tell of them. */
  readonly confidential?: boolean | undefined;
  /** Its values are written as names, so they cannot be told from the rest. */
  readonly mdx?: boolean | undefined;
  readonly sqlstate?: string | undefined;
  readonly error?: string | undefined;
  /** As EXPLAIN (ANALYZE, FORMAT JSON) gives it. */
  readonly plan?: string | undefined;
  readonly notes?: Notes | undefined;
  /** With this it stands for no statement, and every reader gets it. The entries that it takes out of the sums are kept. */
  readonly reset?: Reset | undefined;
}

/** An entry is stored as a list in this order, without the absent fields at its end. A new field goes last. */
const FIELDS = [
  'started',
  'kind',
  'user',
  'username',
  'database',
  'client',
  'id',
  'query',
  'ms',
  'rows',
  'application',
  'bytesRead',
  'bytesMoved',
  'memory',
  'waitedMs',
  'role',
  'confidential',
  'mdx',
  'sqlstate',
  'error',
  'plan',
  'notes',
  'reset',
] as const satisfies readonly (keyof Entry)[];

export type Packed = readonly unknown[];

export function pack(entry: Entry): Packed {
  const packed = FIELDS.map((field) => entry[field]);
  while (packed.at(-1) === undefined) packed.pop();
  return packed;
}

export function unpack(packed: Packed): Entry {
  const entry: Record<string, unknown> = {};
  for (const [at, field] of FIELDS.entries()) entry[field] = packed[at] ?? undefined;
  return entry as unknown as Entry;
}

const OUTCOMES: readonly (readonly [RegExp, string])[] = [
  [/^57014/, 'cancelled'],
  [/^(28|42501|53300)/, 'refused'],
];

export function outcomeOf({ sqlstate }: Entry): string {
  return sqlstate === undefined ? 'ok' : (OUTCOMES.find(([codes]) => codes.test(sqlstate))?.[1] ?? 'failed');
}

/** Entries of one shelf push out only each other, so a flood of queries erases no trace of a DROP. */
export function shelfOf(entry: Entry): string {
  if (entry.reset) return 'reset';
  if (outcomeOf(entry) === 'refused') return entry.kind === 'login' ? 'intrusion' : 'refusal';
  if (entry.sqlstate !== undefined) return 'failure';
  return entry.kind === 'write' && /^\s*insert/i.test(entry.query) ? 'insert' : entry.kind;
}
