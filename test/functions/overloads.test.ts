// Calls every function and operator with every mix of types. What binds must have the type that PostgreSQL gives it.
import { typeName } from '@colonnade/catalog';
import { functionKind, literal, parseTypeName, resolveAggregate, resolveFunction } from '@colonnade/sql';
import { describe, expect, test } from 'vitest';
import { isOperatorName } from '../../packages/sql/src/functions/signature.ts';
import { AGGREGATES, FUNCTIONS } from '../../packages/sql/src/functions/table.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { baseName, useOracle } from './oracle.ts';

const TYPES =
  `unknown boolean smallint integer bigint real float8 numeric numeric(5,2) text varchar(3) char(3) date time
  timestamp timestamptz interval uuid inet cidr macaddr money int4range numrange
  timetz bytea json jsonb integer[] text[]`.split(/\s+/);

const OUTCOME = `CREATE FUNCTION outcome(query text) RETURNS text LANGUAGE plpgsql AS $$
  DECLARE result text;
  BEGIN EXECUTE query INTO result; RETURN result; EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE; END $$`;

function ourType(name, types) {
  const args = types.map((type, id) =>
    type === 'unknown' ? literal({ kind: type }, null) : { kind: 'column', id, name: 'c', type: parseTypeName(type) },
  );
  const environment = { timeZone: 'UTC', now: 0n, statementStart: 0n };
  try {
    const aggregate = ['aggregate', 'window'].includes(functionKind(name));
    const { type } = aggregate
      ? resolveAggregate(name, args, [], environment)
      : resolveFunction(name, args, environment);
    return baseName(typeName(type));
  } catch (error) {
    if (!error.code) throw error;
    return undefined;
  }
}

function written(name, args) {
  if (isOperatorName(name)) return [...args.slice(0, -1), name, args.at(-1)].join(' ');
  return `"${name}"(${args})${functionKind(name) === 'window' ? ' OVER ()' : ''}`;
}

function typeQuery(name, types) {
  const args = types.map((type) => (type === 'unknown' ? 'NULL' : `NULL::${type}`));
  return `SELECT pg_typeof((SELECT ${written(name, args)} LIMIT 0))::text`;
}

// biome-ignore format: a table
const SAMPLES = {
  boolean: 't', smallint: '2', integer: '2', bigint: '2', real: '0.5', double: '0.5', numeric: '1.5', text: '1',
  date: '2020-02-03', time: '04:05', timestamp: '2020-02-03 04:05', timestamptz: '2020-02-03 04:05', interval: '1 day', bytea: 'ab', json: '[1]',
  jsonb: '{"1": [2]}', jsonpath: '$.*', inet: '10.1.2.3/8',
  cidr: '10/8', macaddr: '1:2:3:4:5:6', money: '1.5', timetz: '04:05+02', int4range: '[1,5)',
};

/** A value of the parameter's type that depends on the row, so that it is not folded. */
function sampleOf(parameter) {
  const type =
    typeof parameter !== 'string'
      ? parameter
      : parameter === 'anyarray'
        ? parseTypeName('int[]')
        : parseTypeName(parameter === 'anyrange' ? 'int4range' : 'int');
  const text = type.kind === 'array' ? `{${SAMPLES[type.element.kind]}}` : SAMPLES[type.kind];
  return `(CASE WHEN n > 0 THEN '${text}'::${typeName(type).replace('numeric', 'numeric(5,1)')} END)`;
}

/** PostgreSQL has these for fewer types, or gives them a type that we lack. */
const WIDER =
  /^(min|max|pg_typeof|pg_sleep|scale|subscript|slice|grouping|current_time|current_timestamp|localtime|localtimestamp)$/;

const readsTextAsJson = (name, [first]) => /^[-#]>>?$/.test(name) && /text|char/.test(first);

describe.skipIf(!postgresInstalled)('overloads', () => {
  const { ours, theirs, difference } = useOracle();
  // What the catalog functions give depends on the server, so test/postgres checks them. PostgreSQL has none for logs.
  // Those with effects are the coordinator's and not the kernel's, so the corpus and test/postgres check them.
  const elsewhere = { Catalogs: [], Enums: [], Logs: [], Sequences: [], 'Locks and other sessions': [] };
  const entries = Object.values({ ...FUNCTIONS, ...AGGREGATES, ...elsewhere })
    .flat()
    .filter(
      ({ name, internal, withinGroup, parameters }) =>
        !internal && !withinGroup && parameters.length > 0 && !WIDER.test(name),
    );
  const isOverloaded = (name) => entries.filter((entry) => entry.name === name).length > 1;
  const inPostgres = async () => {
    const { rows } = await theirs('SELECT proname FROM pg_proc UNION SELECT oprname FROM pg_operator', 'UTC');
    return new Set(rows.flat());
  };

  test('resolve as in PostgreSQL', async () => {
    await theirs(OUTCOME, 'UTC');
    const known = await inPostgres();
    const forms = new Set(
      entries
        .filter(({ name }) => known.has(name) && isOverloaded(name))
        .map(({ name, parameters }) => `${name} ${parameters.length}`),
    );
    const lists = { 1: TYPES.map((a) => [a]), 2: TYPES.flatMap((a) => TYPES.map((b) => [a, b])) };
    const calls = [...forms, '= 2', '< 2']
      .map((form) => form.split(' '))
      .flatMap(([name, count]) => (lists[count] ?? []).map((types) => ({ name, types, type: ourType(name, types) })))
      .filter(({ name, types, type }) => type !== undefined && !readsTextAsJson(name, types));
    const queries = calls.map(({ name, types }) => `'${typeQuery(name, types)}'`);
    const { rows } = await theirs(`SELECT outcome(q) FROM unnest(ARRAY[${queries}]) q`, 'UTC');
    // With types that we lack, PostgreSQL finds some calls on untyped arguments ambiguous.
    // It also computes a call on NULLs while it plans, which `array_fill` refuses.
    const agrees = ({ name, types, type }, expected) =>
      type === expected ||
      (name === 'array_fill' && expected === '22004') ||
      (types.includes('unknown') && ['42725', '42804'].includes(expected));
    expect(calls.length).toBeGreaterThan(1000);
    expect(calls.filter((call, at) => !agrees(call, rows[at][0]))).toEqual([]);
  });

  test('each run in the kernel', async () => {
    const known = await inPostgres();
    const found = [];
    for (const { name, parameters } of entries.filter((entry) => !/^(convert_|set_config$)/.test(entry.name))) {
      const sql = `SELECT ${written(name, parameters.map(sampleOf))} FROM generate_series(1, 1) n`;
      // PostgreSQL 15 has no series in a given zone, and the sample text is no zone to make_timestamptz.
      const takesZone = /^(generate_series|make_timestamptz)$/.test(name) && parameters.at(-1).kind === 'text';
      if (known.has(name) && !takesZone) found.push(await difference(sql));
      else if ((await ours(sql)).code === 'XX000') found.push(sql);
    }
    expect(found.filter(Boolean)).toEqual([]);
  });
});
