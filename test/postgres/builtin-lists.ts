// Writes packages/sql/src/postgres/builtins.ts from a live PostgreSQL's catalogs.
import { BUILTIN_TYPES, CAST_ONLY_TYPES } from '@colonnade/catalog';
import type pg from 'pg';

const SCHEMAS = "('pg_catalog'::regnamespace, 'information_schema'::regnamespace)";
const qualified = (schema: string, name: string) =>
  `CASE WHEN ${schema} = 'pg_catalog'::regnamespace THEN ${name}::text ELSE 'information_schema.' || ${name} END`;

/** A function with defaults is listed once for each number of arguments. */
const CALLS = `
  SELECT ${qualified('pronamespace', 'proname')} AS name, prokind::text AS kind, provariadic <> 0 AND count = pronargs AS variadic,
    ARRAY(SELECT (SELECT typname::text FROM pg_type WHERE oid = CASE WHEN provariadic <> 0 AND n = pronargs THEN provariadic ELSE proargtypes[n - 1] END)
      FROM generate_series(1, count) n ORDER BY n) AS types
  FROM pg_proc, generate_series(pronargs - pronargdefaults, pronargs::int) count WHERE pronamespace IN ${SCHEMAS}
  UNION SELECT oprname, 'o', false, array_remove(ARRAY[l.typname::text, r.typname], NULL)
  FROM pg_operator LEFT JOIN pg_type l ON l.oid = oprleft JOIN pg_type r ON r.oid = oprright`;

export interface Callable {
  name: string;
  kind: string;
  variadic: boolean;
  types: string[];
}

export async function callables(client: pg.Client): Promise<Callable[]> {
  return JSON.parse((await client.query(`SELECT json_agg(c) AS all FROM (${CALLS}) c`)).rows[0].all);
}

/** As our function table writes the type, if we have it. */
function parameterOf(name: string): string | undefined {
  const pseudotype = /^any(compatible)?(array|nonarray|element|range)?$/.exec(name);
  if (pseudotype) return name === 'any' ? name : `any${pseudotype[2] ?? 'element'}`;
  const type = [...BUILTIN_TYPES, ...CAST_ONLY_TYPES].find((known) => known.name === name.replace(/^_/, ''))?.type;
  if (!type || type.kind === 'array' || type.kind === 'unknown' || name === 'char') return undefined;
  return type.kind + (name.startsWith('_') ? '[]' : '');
}

export function wrapped(words: string[]) {
  const lines = [''];
  for (const word of words) {
    if (lines.at(-1) && `${lines.at(-1)} ${word}`.length > 120) lines.push('');
    lines.push(`${lines.pop()} ${word}`.trim());
  }
  return lines.join('\n');
}

export const constant = (name: string, comment: string, text: string) =>
  `/** ${comment} */\nexport const ${name} = \`\n${text.replaceAll('`', '\\`')}\`;\n`;

const listed = (name: string, comment: string, words: string[]) =>
  constant(name, comment, wrapped([...new Set(words)].sort()));

export async function builtinLists(client: pg.Client) {
  const words = async (text: string) => (await client.query({ text, rowMode: 'array' })).rows.flat() as string[];
  const calls = (await callables(client)).map((call) => ({ ...call, parameters: call.types.map(parameterOf) }));
  const typed = calls.filter(({ parameters }) => parameters.every(Boolean));
  const typedNames = new Set(typed.map(({ name }) => name));
  return [
    '// The names of what PostgreSQL 15 has built in. Written by `npx vitest run test/postgres/refusals.test.ts -u`.\n',
    listed(
      'SIGNATURES',
      'Functions and operators over types that we have.',
      typed.map(({ name, parameters, variadic }) => `${name}(${parameters}${variadic ? '...' : ''})`),
    ),
    listed(
      'NAMES',
      'The other functions and operators.',
      calls.map(({ name }) => name).filter((name) => !typedNames.has(name)),
    ),
    listed(
      'TYPES',
      'Without those of arrays and of tables.',
      await words(`SELECT ${qualified('typnamespace', 'typname')} FROM pg_type
        WHERE typnamespace IN ${SCHEMAS} AND typrelid = 0 AND typname !~ '^_'`),
    ),
    // `seed` is not in pg_settings.
    listed('SETTINGS', 'In lower case.', await words("SELECT lower(name) FROM pg_settings UNION SELECT 'seed'")),
  ].join('\n');
}
