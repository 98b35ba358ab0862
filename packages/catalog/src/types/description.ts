import type { SqlType } from '../types.ts';
import type { PhysicalType } from './physical.ts';

export type CoercionContext = 'implicit' | 'assignment' | 'explicit';

export interface Cast {
  /** The weakest in which it applies. */
  readonly context: CoercionContext;
  /** The kernel's SQL, where the general rules for numbers, times and text do not give it. */
  readonly sql?: (value: string) => string;
}

/** All that other code knows of a type. It asks this, and does not test the type's kind. */
export interface TypeDescription {
  /** Without its length, precision or scale: what PostgreSQL resolves overloads by. */
  readonly type: SqlType;
  /** As in `pg_type`. `arrayOid` is 0 if there are no arrays of it, and `length` is negative if it varies. */
  readonly name: string;
  readonly oid: number;
  readonly arrayOid: number;
  readonly length: number;
  /** Its `typcategory`, and whether PostgreSQL converts towards it when it has a choice within that. */
  readonly category: string;
  readonly preferred?: boolean;
  /** Its `typstorage`, unless its length implies that. */
  readonly storage?: string;
  /** As `format_type` spells it, if not by its kind. */
  readonly spell?: (type: SqlType & { readonly length?: number; readonly precision?: number }) => string;

  /** Gives it its Arrow layout, DuckDB type, order and hash. */
  readonly physical: PhysicalType;
  /** The kernel's codec (native/types/codec.h) between its bytes and its text and binary forms: `name[:parameters]`. */
  readonly codec?: string;
  /** Of a row: all that its fields are, as the kernel reads it. Two rows are of one type only if this is the same. */
  readonly shape?: string;
  /** Clients' Arrow batches hold its text. That is always so with a codec. */
  readonly sentAsText?: boolean;
  /** Equal values are the same, unless this says that they may differ (0 and -0), or that nothing is compared. */
  readonly equality?: 'loose' | 'none';
  /**
   * Where stored bytes do not order as values do: the kernel's SQL for a BLOB that does, or its codec's `Key`. If equality
   * is `loose`, this decides that too, and only a codec's key can be hashed.
   */
  readonly key?: 'codec' | ((value: string) => string);
  /** Equal values of two types hash alike exactly when they have one family. By default a type is alone in its own. */
  readonly hashFamily?: string;
  /** It has no comparisons of its own, and borrows this type's. So that is the type of its `min`, `max` and NULLIF. */
  readonly comparedAs?: SqlType;
  /** Of a range: the type of its bounds. */
  readonly subtype?: SqlType;
  /** A few bytes of SQL can make a value of any size. */
  readonly unbounded?: boolean;
  /** Its text is JSON, so it goes into a document as it is, and not as a string. */
  readonly holdsJson?: boolean;
  /** Another system may mean something else by its name, or nothing, so it is only asked for the values' text. */
  readonly local?: boolean;
  /** We know only its text. So it has no binary form, and what PostgreSQL could do with it is refused. */
  readonly opaque?: boolean;

  /** Both types of a cast are asked. Every type converts to and from text without saying so. */
  readonly cast?: (from: SqlType, to: SqlType) => Cast | undefined;
  /** The kernel's SQL for its text, unless that is by its codec or by `pg_text`. */
  readonly output?: (value: string) => string;
  /** The kernel's SQL that reads its text, where its codec cannot. */
  readonly input?: (text: string) => string;
  /**
   * The session's zone is `$2` in the SQL above. With `text`, its text is read and written there. With `today`, only casts
   * to it depend on the zone, and also on the present moment, which is `$3`.
   */
  readonly zoned?: 'text' | 'today';
  /** Entries for the function table, by signature, under a heading of docs/reference/functions.md. */
  readonly functions?: { readonly heading: string; readonly entries: Readonly<Record<string, TypeFunction>> };

  /** The DuckDB types that a file's column is read from as this type. */
  readonly fileTypes?: readonly string[];
  readonly arrowExtension?: string;
  /** For a type that standard SQL lacks. */
  readonly odbc?: { readonly code: number; readonly size?: number };
  /** PostgreSQL orders it, yet has no `min` or `max` of it. */
  readonly lacksExtremes?: boolean;
  /** ClickHouse's type whose text sorts as this does, and its SQL that brings any other text to that spelling. */
  readonly clickHouse?: { readonly family: string; readonly respell: (text: string) => string };
}

/** The part of `Behaviour`, in the package `sql`, that is plain data. */
export interface TypeFunction {
  readonly kernel?: string;
  readonly safe?: boolean;
}

export const safe = (kernel: string): TypeFunction => ({ kernel, safe: true });

/** Along a ladder, a type converts implicitly to those after it, and by assignment to those before. */
export function ladder(...kinds: SqlType['kind'][]): (from: SqlType, to: SqlType) => Cast | undefined {
  return (from, to) => {
    const [start, end] = [kinds.indexOf(from.kind), kinds.indexOf(to.kind)];
    return start < 0 || end < 0 ? undefined : { context: start < end ? 'implicit' : 'assignment' };
  };
}

export const pgType = (name: string, oid: number, arrayOid: number, length: number) => ({
  name,
  oid,
  arrayOid,
  length,
});

export const modifier = (value: number | undefined): string => (value === undefined ? '' : `(${value})`);
