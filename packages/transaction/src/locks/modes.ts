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

export function excludes(a: string, b: string): boolean {
  return EXCLUDED[a as LockMode][MODES.indexOf(b)] === 'x';
}

export function nameOf({ type, database, table, key }: locks.Resource): string {
  return `${type} ${database} ${table ?? ''} ${key}`;
}
