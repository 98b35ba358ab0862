import type { SqlType } from '@colonnade/catalog';
import { findColumn } from '../columns.ts';
import type { Load } from '../context.ts';
import type { Source, SourceColumn } from '../source.ts';
import { DATES } from './dates.ts';
import { NUMBERS } from './numbers.ts';
import type { Spelling } from './spelling.ts';

/** A CSV or JSON file, whose every row has been seen to parse. Its columns are all text so far. */
export interface TextSource extends Source {
  readonly delimiter: string;
  readonly columns: readonly TextColumn[];
}

export interface TextColumn extends SourceColumn {
  /** Every value passed the quick test of its spelling. */
  readonly usual?: boolean;
  /** In JSON: the column has strings, or it has objects or arrays. */
  readonly holds?: 'strings' | 'documents' | undefined;
  /** In JSON: the expression for the value with its quotes or brackets. */
  readonly json?: string;
}

const SPELLINGS: Readonly<Partial<Record<SqlType['kind'], Spelling>>> = {
  smallint: NUMBERS,
  integer: NUMBERS,
  bigint: NUMBERS,
  real: NUMBERS,
  double: NUMBERS,
  decimal: NUMBERS,
  numeric: NUMBERS,
  date: DATES,
  timestamp: DATES,
  timestamptz: DATES,
};

/** The spelling that a column of an existing table is read by. */
export function spellingOf({ target }: Load, heading: string): Spelling | undefined {
  const column = target && findColumn(target, heading);
  return column && SPELLINGS[column.type.kind];
}
