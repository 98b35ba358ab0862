// What PostgreSQL has and we lack is refused with 0A000. Only what neither has "does not exist".
import { groupBy } from '@colonnade/protocol';
import { parseSignature, type Signature } from '../functions/signature.ts';
import { NAMES, SETTINGS, SIGNATURES, TYPES } from './builtins.ts';
import { catalogShape } from './catalog-shapes.ts';

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** Few statements need PostgreSQL's lists, so they are read when one does. */
export function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

const names = lazily(() => new Set(wordsOf(NAMES)));
const types = lazily(() => new Set(wordsOf(TYPES)));
const settings = lazily(() => new Set(wordsOf(SETTINGS)));
const signatures = lazily(() =>
  groupBy(
    wordsOf(SIGNATURES).map((text) => parseSignature(`${text.replaceAll(',', ', ')}: any`)),
    ({ name }) => name,
  ),
);

const SYSTEM_COLUMNS = ['ctid', 'xmin', 'xmax', 'cmin', 'cmax'];

export const isPostgresFunction = (name: string): boolean => names().has(name) || signatures().has(name);

/** Of a function or an operator, those that take only types which we have. */
export const postgresOverloadsOf = (name: string): readonly Signature[] => signatures().get(name) ?? [];

/** An array's type has a name of its own there, and so has the row of each table. */
export const isPostgresType = (name: string): boolean =>
  types().has(name) || types().has(name.replace(/^_/, '')) || catalogShape(name) !== undefined;

export const isPostgresSetting = (name: string): boolean => settings().has(name.toLowerCase());

export const isSystemColumn = (column: string): boolean => SYSTEM_COLUMNS.includes(column);
