import type { locks } from '@colonnade/protocol';

/** PostgreSQL's eight modes. Each has an `x` at the place of every mode that it excludes. */
const EXCLUDED = {
  AccessShareLock: '.......x',
  RowShareLock: '......xx',
  RowExclusiveLock: '....xxxx',
  ShareUpdateExclusiveLock: '...xxxxx',
  ShareLock: '..xx.xxx',
  ShareRowExclusiveLock: '..xxxxxx',
  ExclusiveLock: '.xxxxxxx',
  AccessExclusiveLock: 'xxxxxxxx',
};
const MODES = Object.keys(EXCLUDED);

export type LockMode = keyof typeof EXCLUDED;

/** The types of resource, as `pg_locks` shows them. */
export const [TABLE, ROWS, KEYS] = ['relation', 'tuple', 'transactionid'];

/** From the weakest to the strongest. */
export const ROW_MODES = {
  keyShare: 'AccessShareLock',
  share: 'RowShareLock',
  noKeyUpdate: 'ExclusiveLock',
  update: 'AccessExclusiveLock',
} as const;

/** By PostgreSQL's numbers, which start at 1. */
export const modeNumbered = (number: number): LockMode => MODES[number - 1] as LockMode;

export function excludes(a: string, b: string): boolean {
  return EXCLUDED[a as LockMode][MODES.indexOf(b)] === 'x';
}

export function nameOf({ type, database, table, key }: locks.Resource): string {
  return `${type} ${database} ${table ?? ''} ${key}`;
}
