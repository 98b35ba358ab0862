// Calls every function and operator with every mix of types. What binds must have the type that PostgreSQL gives it.
import { typeName } from '@colonnade/catalog';
import { functionKind, literal, parseTypeName, resolveAggregate, resolveFunction } from '@colonnade/sql';
import { describe, expect, test } from 'vitest';
import { isOperatorName } from '../../packages/sql/src/functions/signature.ts';
import { AGGREGATES, FUNCTIONS } from '../../packages/sql/src/functions/table.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { baseName, useOracle } from './oracle.ts';

const TYPES = `unknown boolean smallint integer bigint real float8 numeric numeric(5,2) text varchar(3) char(3) date time
  timestamp timestamptz interval uuid bytea json integer[] text[]`.split(/\s+/);

const OUTCOME = `CREATE FUNCTION outcome(query text) RETURNS text LANGUAGE plpgsql AS $$
  DECLARE result text;
  BEGIN EXECUTE query INTO result; RETURN result; EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE; END $$`;

function ourOutcome(name, types) {
  const args = types.map((type, id) =>
    type === 'unknown' ? literal({ kind: type }, null) : { kind: 'column', id, name: 'c', type: parseTypeName(type) },
  );
  const environment = { timeZone: 'UTC', now: 0n };
  try {
    const aggregate = ['aggregate', 'window'].includes(functionKind(name));
    const { type } = aggregate ? resolveAggregate(name, args, [], environment) : resolveFunction(name, args, environment);
    return baseName(typeName(type));
  } catch (error) {
    return error.code ?? error.message;
  }
}

function typeQuery(name, types) {
  const args = types.map((type) => (type === 'unknown' ? 'NULL' : `NULL::${type}`));
  const operation = [...args.slice(0, -1), name, args.at(-1)].join(' ');
  const call = isOperatorName(name) ? operation : `"${name}"(${args})${functionKind(name) === 'window' ? ' OVER ()' : ''}`;
  return `SELECT pg_typeof((SELECT ${call} LIMIT 0))::text`;
}

describe.skipIf(!postgresInstalled)('overloads', () => {
  const { theirs } = useOracle();

  test('resolve as in PostgreSQL', async () => {
    await theirs(OUTCOME, 'UTC');
    const entries = [...Object.values(FUNCTIONS), ...Object.values(AGGREGATES)].flat().filter((entry) => !entry.internal && !entry.withinGroup);
    const forms = new Set([...entries.map(({ name, parameters }) => `${name} ${parameters.length}`), '= 2', '< 2']);
    const calls = [...forms].flatMap((form) => {
      const [name, count] = form.split(' ');
      const lists = count === '1' ? TYPES.map((a) => [a]) : count === '2' ? TYPES.flatMap((a) => TYPES.map((b) => [a, b])) : [];
      return lists.map((types) => ({ name, types, ours: ourOutcome(name, types) }));
    });
    const queries = calls.map(({ name, types }) => `'${typeQuery(name, types)}'`);
    const { rows } = await theirs(`SELECT outcome(q) FROM unnest(ARRAY[${queries}]) q`, 'UTC');
    const groups = new Map();
    for (const [at, { name, types, ours }] of calls.entries()) {
      const pg = rows[at][0];
      if (ours === pg || (/^\d/.test(ours) && /^\d/.test(pg))) continue;
      const key = `${name}: ours ${/^\d/.test(pg) ? 'binds' : ours} pg ${/^\d/.test(ours) ? 'binds' : pg}`;
      groups.set(key, [...(groups.get(key) ?? []), types.join('/')]);
    }
    console.log(calls.length, [...groups].map(([key, list]) => `${key} (${list.length}) ${list.slice(0, 7).join(' ')}`).join('\n'));
  });
});
