// Writes packages/sql/src/postgres/catalogs.ts from a live PostgreSQL's catalogs.
import { CATALOG_TYPES, NAMED_TYPES } from '@colonnade/catalog';
import type pg from 'pg';
import { constant, wrapped } from './builtin-lists.ts';

/** A domain of `information_schema` is listed as its base type, which is what clients are sent. */
const SHAPES = `
  SELECT concat_ws(',', nspname || '.' || relname, relkind, CASE nspname WHEN 'pg_catalog' THEN c.oid END) || ' ' ||
    string_agg(attname || ':' || coalesce(base.typname, t.typname) || CASE WHEN attnotnull THEN '!' ELSE '' END, ' ' ORDER BY attnum)
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_attribute ON attrelid = c.oid
    JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
  WHERE nspname IN ('pg_catalog', 'information_schema') AND relkind IN ('r', 'v') AND attnum > 0
  GROUP BY nspname, c.oid ORDER BY nspname, relname`;

const OURS = [...NAMED_TYPES, ...CATALOG_TYPES].flatMap(({ oid, arrayOid }) => [oid, arrayOid]);
const LISTED = `ARRAY(SELECT oid FROM pg_type WHERE oid IN (${OURS}) OR typtype = 'p' UNION SELECT 0::oid)`;
const TYPE_FUNCTIONS = 'typsubscript,typinput,typoutput,typreceive,typsend,typmodin,typmodout,typanalyze';

/** Of each table, some columns, and the rows that are about our types. */
const ROWS = {
  pg_type: [
    `oid,typname,typlen,typbyval,typtype,typcategory,typispreferred,typelem,typarray,typalign,typstorage,typcollation,${TYPE_FUNCTIONS}`,
    `oid = ANY (${LISTED})`,
  ],
  pg_proc: [
    'oid,proname,prokind,provolatile,proisstrict,proretset,provariadic,pronargdefaults,prorettype,proargtypes',
    `oid < 10000 AND proargtypes::oid[] || prorettype <@ ${LISTED} AND (NOT 'internal'::regtype = ANY (proargtypes)
      OR proname = 'enum_recv' OR oid IN (SELECT unnest(ARRAY[${TYPE_FUNCTIONS}]) FROM pg_type UNION SELECT amhandler FROM pg_am))`,
  ],
  pg_operator: [
    'oid,oprname,oprkind,oprcanmerge,oprcanhash,oprleft,oprright,oprresult,oprcom,oprnegate,oprcode',
    `ARRAY[oprleft, oprright, oprresult] <@ ${LISTED}`,
  ],
  pg_cast: ['oid,castsource,casttarget,castfunc,castcontext,castmethod', `ARRAY[castsource, casttarget] <@ ${LISTED}`],
  pg_am: ['oid,amname,amhandler,amtype', 'true'],
  pg_opclass: ['oid,opcmethod,opcname,opcfamily,opcintype,opcdefault,opckeytype', `opcintype = ANY (${LISTED})`],
  pg_opfamily: ['oid,opfmethod,opfname', `oid IN (SELECT opcfamily FROM pg_opclass WHERE opcintype = ANY (${LISTED}))`],
};

function rowsQuery(table: string, [columns, condition]: string[]) {
  const cell = (name: string) =>
    /^(typ(sub|in|out|rec|send|modin|modout|ana)|oprcode|amhandler)/.test(name) ? `${name}::oid` : name;
  const row = `replace(concat_ws(',', ${columns!.split(',').map(cell)}), ' ', '+')`;
  return `SELECT ${row} FROM ${table} WHERE ${condition} ORDER BY oid`;
}

export async function catalogLists(client: pg.Client) {
  const words = async (text: string) => (await client.query({ text, rowMode: 'array' })).rows.flat() as string[];
  const tables: string[] = [];
  for (const [table, wanted] of Object.entries(ROWS))
    tables.push(wrapped([table, wanted[0]!, ...(await words(rowsQuery(table, wanted)))]));
  return [
    '// The catalogs of PostgreSQL 15. Written by `npx vitest run test/postgres/refusals.test.ts -u`.\n',
    constant(
      'CATALOGS',
      'Each table or view with its kind and OID, and then its columns. `!` is for NOT NULL.',
      (await words(SHAPES)).map((shape) => wrapped(shape.split(' '))).join('\n\n'),
    ),
    constant('BUILTIN_ROWS', 'Each table, some of its columns, and their values in each row.', tables.join('\n\n')),
  ].join('\n');
}
