// Runs one query on PostgreSQL and on the binder, the printer and a kernel, and gives outcomes that can be compared.
import { TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { bindQuery, columnMaker, loadParser, parseStatement, presentColumn, printPlan } from '@colonnade/sql';
import { afterAll, beforeAll } from 'vitest';
import { useKernel } from '../support/arrow-batches.ts';
import { startPostgres } from '../support/postgres.ts';

export function bind(sql, timeZone = 'UTC') {
  const environment = { now: BigInt(Date.now()) * 1000n, timeZone };
  const context = { environment, parameters: [], newColumn: columnMaker() };
  return { ...bindQuery(parseStatement(sql).query, context), context };
}

/** `numeric` does not remember zeros at the end of its fraction. */
const withoutTrailingZeros = (text) => text?.replace(/(\.\d*?)0+(?!\d)/g, '$1').replace(/\.(?!\d)/g, '') ?? null;

export function useOracle() {
  const kernel = useKernel();
  let postgres;
  let postgresTypes;
  let postgresZone = 'UTC';
  beforeAll(async () => {
    await loadParser();
    postgres = await startPostgres();
    const { rows } = await postgres.client.query('SELECT oid, format_type(oid, NULL) AS name FROM pg_type');
    postgresTypes = new Map(rows.map(({ oid, name }) => [Number(oid), name]));
  });
  afterAll(() => postgres?.stop());

  async function ours(sql, timeZone = 'UTC') {
    try {
      const { plan, columns, context } = bind(sql, timeZone);
      const items = columns.map((column) => ({
        column: context.newColumn('text', TEXT),
        expression: presentColumn(column, true, context.environment),
      }));
      const texts = { plan: { kind: 'project', input: plan, items }, columns: items.map((item) => item.column) };
      const output = columns.map(() => TEXT);
      const rows = await kernel.rows(printPlan(texts, 'kernel').sql, output, { timeZone });
      return { types: columns.map((column) => typeName(column.type)), rows };
    } catch (error) {
      if (!(error instanceof ColonnadeError)) throw error;
      return { code: error.code, message: error.message };
    }
  }

  async function theirs(text, timeZone) {
    if (timeZone !== postgresZone) await postgres.client.query(`SELECT set_config('TimeZone', $1, false)`, [timeZone]);
    postgresZone = timeZone;
    try {
      const { rows, fields } = await postgres.client.query({ text, rowMode: 'array' });
      return { types: fields.map((field) => postgresTypes.get(field.dataTypeID)), rows };
    } catch (error) {
      return { code: error.code, message: error.message };
    }
  }

  /** Undefined if `sql` gives the text, the types and the SQLSTATE that PostgreSQL gives for `reference`. */
  async function difference(sql, timeZone = 'UTC', reference = sql) {
    const [actual, expected] = await Promise.all([ours(sql, timeZone), theirs(reference, timeZone)]);
    const comparable = ({ code, types, rows }) =>
      JSON.stringify(
        code ?? [
          types.map((type) => type.replace(/\(.*\)/, '').replace('bpchar', 'character')),
          rows.map((row) =>
            row.map((text, at) => (/^numeric(\[|$)/.test(actual.types?.[at]) ? withoutTrailingZeros(text) : text)),
          ),
        ],
      );
    if (comparable(actual) === comparable(expected)) return undefined;
    return `${sql}\n  ours:       ${JSON.stringify(actual)}\n  PostgreSQL: ${JSON.stringify(expected)}`;
  }

  return { ours, difference };
}
