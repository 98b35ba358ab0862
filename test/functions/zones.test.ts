import { TEXT, TIMESTAMPTZ, UNKNOWN } from '@colonnade/catalog';
import { coerce, literal, zoneSetting } from '@colonnade/sql';
import { expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { bind, useOracle } from './oracle.ts';

const { run, theirs } = useOracle();

/** Sundays at half past two, which is when many clocks skip or repeat an hour. */
const SERIES = `generate_series(timestamp '1900-01-07 02:30', '2100-12-31', '203 days') AS t`;

function readAndPrinted(text, timeZone) {
  const environment = { now: 0n, timeZone };
  return coerce(coerce(text, TIMESTAMPTZ, 'explicit', environment), TEXT, 'explicit', environment);
}

/** For each time in order, its text and then what each zone makes of it. */
async function onColumn(zones) {
  const { plan: input, columns, context } = bind(`SELECT t::text FROM ${SERIES}`);
  const expressions = [columns[0], ...zones.map((zone) => readAndPrinted(columns[0], zone))];
  const items = expressions.map((expression) => ({ column: context.newColumn('text', TEXT), expression }));
  const plan = { kind: 'project', input, items };
  const { rows } = await run({ plan, columns: items.map(({ column }) => column), context });
  return rows.sort(([a], [b]) => (a < b ? -1 : 1));
}

test.runIf(postgresInstalled)(
  'a constant and a column are what PostgreSQL makes of them, in every zone from 1900 to 2100',
  async () => {
    const named = await theirs(`SELECT name FROM pg_timezone_names WHERE name !~ '^(posix/|localtime)'`, 'UTC');
    const zones = named.rows.flat();
    expect(zones.length).toBeGreaterThan(400);
    expect(zones.map((zone) => zoneSetting(zone.toLowerCase()))).toEqual(zones);
    const rows = await onColumn(zones);
    const differing = [];
    for (const [at, zone] of zones.entries()) {
      const answer = await theirs(`SELECT string_agg(t::timestamptz::text, ',' ORDER BY t) FROM ${SERIES}`, zone);
      for (const [row, expected] of answer.rows[0][0].split(',').entries()) {
        const [time, column] = [rows[row][0], rows[row][at + 1]];
        const constant = readAndPrinted(literal(UNKNOWN, time), zone).value;
        if (column !== expected || constant !== expected) differing.push({ zone, time, expected, column, constant });
      }
    }
    expect(differing.slice(0, 10)).toEqual([]);
  },
);
