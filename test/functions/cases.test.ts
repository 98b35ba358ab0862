// Each line of cases/*.sql is an expression or a query, and must do what it does on PostgreSQL.
// `-- zone NAME` sets the time zone for the lines below it; `... -- fails SQLSTATE` marks a documented difference.
import { readdirSync, readFileSync } from 'node:fs';
import { printPlan } from '@colonnade/sql';
import { describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { bind, useOracle } from './oracle.ts';

const directory = new URL('cases/', import.meta.url);
const CONSTANT =
  /(?:::|(?<=::))[a-z ]+\(\d+(?:, ?\d+)?\)|('(?:[^']|'')*')(::)?|(?<![\w.])(\d+(?:\.\d+)?(?:e-?\d+)?)\b/g;

/** Turns numbers and cast strings into columns, which no one can fold, and adds a row of NULLs for each column. */
function onColumns(expression) {
  const values = [];
  const rewritten = expression.replace(CONSTANT, (whole, text, cast = '', number) =>
    number || cast ? `c${values.push(number ?? `${text}::text`)}${cast}` : whole,
  );
  const rows = [-1, ...values.keys()].map(
    (row) => `(${[row, ...values.map((value, at) => (at === row ? 'NULL' : value))]})`,
  );
  return `SELECT ${rewritten} FROM (VALUES ${rows}) t(n${values.map((_, at) => `, c${at + 1}`).join('')}) ORDER BY n`;
}

/** What a remote cluster would be sent, if the query binds and all of it can be sent. */
function asRemote(sql, zone) {
  try {
    return printPlan(bind(sql, zone), 'colonnade').sql;
  } catch (error) {
    if (error.code && (error.code !== 'XX000' || /a rendering of/.test(error.message))) return undefined;
    throw error;
  }
}

describe.skipIf(!postgresInstalled)('against PostgreSQL', () => {
  const { ours, difference } = useOracle();

  async function check(line, zone) {
    const [text, code] = line.split(' -- fails ');
    const queries = /^(SELECT|WITH) /.test(text) ? [text] : [`SELECT ${text}`, onColumns(text)];
    if (code) {
      const outcome = await ours(queries[0], zone);
      return outcome.code === code ? undefined : `${line}\n  ours: ${JSON.stringify(outcome)}`;
    }
    for (const sql of queries) {
      const found = await difference(sql, zone);
      if (found) return found;
    }
    const remote = asRemote(queries.at(-1), zone);
    return remote && difference(remote, zone, queries.at(-1));
  }

  test.for(readdirSync(directory))('%s', async (file) => {
    const differences = [];
    let zone = 'UTC';
    for (const line of readFileSync(new URL(file, directory), 'utf8').split('\n')) {
      if (line.startsWith('-- zone ')) zone = line.slice('-- zone '.length);
      else if (line !== '' && !line.startsWith('--')) differences.push(await check(line, zone));
    }
    const found = differences.filter(Boolean);
    expect(found.length, found.join('\n')).toBe(0);
  });
});
