// The rows that PostgreSQL's catalogs have from the start, as far as they are about types that we have.
import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { catalogShape } from './catalog-shapes.ts';
import { BUILTIN_ROWS } from './catalogs.ts';

type Numbers<Names extends string> = Readonly<Record<Names | 'oid', number>>;
type Texts<Names extends string> = Readonly<Record<Names, string>>;

export const TYPE_FUNCTIONS = [
  'subscript',
  'input',
  'output',
  'receive',
  'send',
  'modin',
  'modout',
  'analyze',
] as const;

/** Each row has more columns than are named here. */
export interface BuiltinRows {
  pg_type: Numbers<`typ${'elem' | 'array' | (typeof TYPE_FUNCTIONS)[number]}`> &
    Texts<'typname' | 'typtype' | 'typalign'> & { readonly typbyval: boolean };
  pg_proc: Numbers<'prorettype' | 'provariadic'> &
    Texts<'proname' | 'prokind'> & { readonly proargtypes: readonly number[]; readonly proretset: boolean };
  pg_operator: Numbers<'oprleft' | 'oprright' | 'oprcode'> & Texts<'oprname'>;
  pg_cast: Numbers<'castsource' | 'casttarget' | 'castfunc'>;
  pg_am: Numbers<'amhandler'> & Texts<'amname'>;
  pg_opclass: Numbers<'opcmethod' | 'opcintype'> & Texts<'opcname'> & { readonly opcdefault: boolean };
  pg_opfamily: Numbers<'opfmethod'>;
}

function cellOf(text: string, { kind }: SqlType): unknown {
  if (kind === 'array') return text === '' ? [] : text.split('+').map(Number);
  return kind === 'text' ? text : kind === 'boolean' ? text === 't' : Number(text);
}

function read(table: string): unknown[] {
  const listed = present(BUILTIN_ROWS.split('\n\n').find((text) => text.trim().split(/\s/, 1)[0] === table));
  const [, names = '', ...rows] = listed.trim().split(/\s+/);
  const { columns } = present(catalogShape(table));
  const given = names.split(',').map((name) => present(columns.find((column) => column.name === name)));
  return rows
    .map((row) => row.split(','))
    .map((cells) => Object.fromEntries(given.map(({ name, type }, at) => [name, cellOf(present(cells[at]), type)])));
}

const known = new Map<string, unknown[]>();

export function builtinRows<Table extends keyof BuiltinRows>(table: Table): readonly BuiltinRows[Table][] {
  if (!known.has(table)) known.set(table, read(table));
  return known.get(table) as BuiltinRows[Table][];
}
