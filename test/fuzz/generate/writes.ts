// Writes with one right outcome. PostgreSQL checks a unique key row by row, so none moves a key through another's value.

import { quoteValue } from '../../support/sql.ts';
import type { Choices } from '../choices.ts';
import { anyTerm, condition, expression } from './expressions.ts';
import { table as otherTable } from './from.ts';
import { query, scalarQuery } from './queries.ts';
import { DEFINED_FIELDS, type RandomTable, randomKind, randomStorage, TYPES, VALUES } from './schema.ts';
import { type Scope, topScope, within } from './scope.ts';

type Field = RandomTable['fields'][number];

/** Besides these two, no column is ever unique, so any other may be set freely. */
const KEYS = ['id', 'u'];

/** The other tables' column `r` refers to its `id`. */
const PARENT = 't0';

export interface Write {
  sql: string;
  /** What PostgreSQL runs instead, for a statement about placement. */
  postgres?: string;
}

export function createTable(name: string, choose: Choices): Write {
  const field = (column: string, kind = randomKind(choose)) => definition({ name: column, kind }, choose);
  const columns = [
    `id ${choose.of(['integer', 'bigint'])} ${choose.of(['PRIMARY KEY', 'PRIMARY KEY', 'NOT NULL UNIQUE'])}`,
    `u integer${choose.of(['', ' UNIQUE'])}`,
    field('k', choose.of(['int', 'decimal', 'float'])),
    `${field('j', 'int')}${choose.of(['', ' CHECK (j <> 12)'])}`,
    field('s', 'text'),
    field('x'),
    ...(choose.chance(0.5) ? DEFINED_FIELDS.map(({ name, kind }) => field(name, kind)) : []),
    ...(name === PARENT ? [] : [`r ${choose.of(['integer', 'bigint'])} ${reference(choose)}`]),
  ];
  const options = [randomStorage(choose), choose.of([undefined, "sort_key = 'j'", "sort_key = 's, k'"])].filter(
    Boolean,
  );
  const postgres = `CREATE TABLE ${name} (${columns.join(', ')})`;
  return { sql: options.length > 0 ? `${postgres} WITH (${options.join(', ')})` : postgres, postgres };
}

export function randomWrite(choose: Choices, tables: RandomTable[]): Write {
  const table = choose.of(tables);
  const terms = table.fields.map(({ name, kind }) => ({ sql: `t.${name}`, kind }));
  const scope = { ...topScope(choose, tables), depth: choose.index([2, 1]), terms };
  const returning = (sql: string): Write => ({
    sql: sql + (choose.maybe(0.4, () => ` RETURNING t.*, ${anyTerm(scope, 1).sql} AS extra`) ?? ''),
  });
  const options = () => choose.of([randomStorage(choose) ?? 'shard = all', "sort_key = 'k'"]);
  return choose.either<Write>(
    'write',
    [10, () => returning(insertValues(table, scope))],
    [3, () => returning(insertQuery(table, scope))],
    [8, () => returning(update(table, scope))],
    [3, () => returning(deletion(table, scope))],
    [3, () => ({ sql: merge(table, scope) })],
    [2, () => ({ sql: withinWith(table, choose.of(tables), scope) })],
    [0.15, () => ({ sql: `TRUNCATE ${table.name} CASCADE` })],
    [1.5, () => ({ sql: alter(table, scope) })],
    [
      0.4,
      () => ({
        sql: `ALTER TABLE ${table.name} SET (${options()})`,
        postgres: `ALTER TABLE ${table.name} SET (fillfactor = 90)`,
      }),
    ],
  );
}

/** One small write by key, run often enough to be bound once. Most runs seek a row that has just been written, and so is in the tail. */
export function repeatedWrite(choose: Choices, tables: RandomTable[]): string[] {
  const table = choose.of(tables);
  const terms = table.fields.map(({ name, kind }) => ({ sql: `t.${name}`, kind }));
  const scope = { ...topScope(choose, tables), depth: 0, terms };
  const { name, kind } = choose.of(freeFields(table));
  const insert = `INSERT INTO ${table.name} AS t (id, ${name}) VALUES ($1, $2)`;
  const sql = choose.of([
    insert,
    insert,
    `UPDATE ${table.name} t SET ${name} = $2 WHERE t.id = $1`,
    `UPDATE ${table.name} t SET ${assignments(table, scope)} WHERE t.${choose.of(KEYS)} = $1`,
    `DELETE FROM ${table.name} t WHERE t.id = $1 AND ${condition(scope, 1)}`,
    `UPDATE ${table.name} t SET j = (t.j + 1) % 14 WHERE t.id = $1`,
  ]);
  const ids = sql === insert ? [] : choose.list(1, 3, () => key(scope));
  const rows = [...new Set(ids)].map((id) => `(${id}, ${id})`);
  const written = `INSERT INTO ${table.name} (id, u) VALUES ${rows.join(', ')} ON CONFLICT (id) DO UPDATE SET u = excluded.u`;
  const sought = () => (ids.length > 0 && choose.chance(0.85) ? choose.of(ids) : key(scope));
  const values = () => [sought(), ...(sql.includes('$2') ? [quoteValue(choose.of(VALUES[kind]))] : [])];
  const runs = choose.list(4, 8, () => `EXECUTE again (${values().join(', ')})`);
  const prepare = `PREPARE again AS ${sql}${choose.of(['', ' RETURNING t.*'])}`;
  return ['DEALLOCATE ALL', prepare, ...(rows.length > 0 ? [written] : []), ...runs];
}

function definition({ name, kind }: Field, choose: Choices): string {
  const fallback = choose.maybe(
    0.4,
    () => ` DEFAULT ${quoteValue(choose.of(VALUES[kind]))}${choose.of(['', '', ' NOT NULL'])}`,
  );
  return `${name} ${choose.of(TYPES[kind])}${fallback ?? ''}`;
}

function reference(choose: Choices): string {
  const action = () => choose.of(['NO ACTION', 'RESTRICT', 'CASCADE', 'CASCADE', 'SET NULL', 'SET DEFAULT']);
  const deferral = choose.of(['', ' DEFERRABLE', ' DEFERRABLE INITIALLY DEFERRED']);
  return `REFERENCES ${PARENT} (id) ON UPDATE ${action()} ON DELETE ${action()}${deferral}`;
}

/** Steps that drop a table's foreign key, declare it again over the orphans that have come since, and at last validate it. */
export function laxSpell(name: string, choose: Choices): string[] {
  const key = `CONSTRAINT ${name}_r_fkey`;
  return [
    `ALTER TABLE ${name} DROP ${key}`,
    `UPDATE ${name} SET r = id WHERE id % 2 = 0`,
    `ALTER TABLE ${name} ADD ${key} FOREIGN KEY (r) ${reference(choose)} NOT VALID`,
    `ALTER TABLE ${name} VALIDATE ${key}`,
    `DELETE FROM ${name} WHERE r NOT IN (SELECT id FROM ${PARENT})`,
    `ALTER TABLE ${name} VALIDATE ${key}`,
  ];
}

const deletion = (table: RandomTable, scope: Scope) => `DELETE FROM ${table.name} t${matching('USING', scope).sql}`;
const key = ({ choose }: Scope) => String(choose.between(0, 60));
const freeFields = (table: RandomTable) => table.fields.filter((field) => !KEYS.includes(field.name));

function insertValues(table: RandomTable, scope: Scope): string {
  const { choose } = scope;
  const fields = table.fields.filter((field) => field.name === 'id' || choose.chance(0.8));
  const value = ({ name, kind }: Field) => {
    if (name === 'r' && choose.chance(0.9)) return `(SELECT max(id) FROM ${PARENT} WHERE id <= ${key(scope)})`;
    const given = KEYS.includes(name) ? key(scope) : quoteValue(choose.of(VALUES[kind]));
    return [given, 'NULL', 'DEFAULT'][choose.index([name === 'id' ? 200 : 12, 1, 1])];
  };
  const rows = choose.list(1, choose.of([1, 3, 8]), () => `(${fields.map(value).join(', ')})`);
  const conflict = choose.either(
    'conflict',
    [3, () => ''],
    [2, () => ' ON CONFLICT DO NOTHING'],
    [3, () => onConflict(table, scope)],
  );
  return `INSERT INTO ${table.name} AS t (${fields.map((field) => field.name).join(', ')}) VALUES ${rows.join(', ')}${conflict}`;
}

function insertQuery(table: RandomTable, scope: Scope): string {
  const fields = freeFields(table).slice(0, scope.choose.between(1, 3));
  const rows = query(
    fields.map((field) => field.kind),
    { ...scope, terms: [] },
  );
  const columns = fields.map((_, index) => `c${index}`).join(', ');
  const source = `SELECT ${key(scope)} + row_number() OVER (ORDER BY ${columns}), * FROM (${rows}) q ORDER BY 1 LIMIT 12`;
  const names = fields.map((field) => field.name).join(', ');
  return `INSERT INTO ${table.name} AS t (id, ${names}) ${source}${scope.choose.chance(0.8) ? onConflict(table, scope) : ''}`;
}

function onConflict(table: RandomTable, own: Scope): string {
  if (own.choose.chance(0.3)) return ' ON CONFLICT (id) DO NOTHING';
  const excluded = table.fields.map(({ name, kind }) => ({ sql: `excluded.${name}`, kind }));
  const scope = { ...own, terms: [...excluded, ...own.terms], depth: 0 };
  return ` ON CONFLICT (id) DO UPDATE SET ${assignments(table, scope)}${scope.choose.maybe(0.3, () => ` WHERE ${condition(scope, 1)}`) ?? ''}`;
}

function update(table: RandomTable, scope: Scope): string {
  const { choose } = scope;
  const set = `UPDATE ${table.name} t SET`;
  const free = () => {
    const rows = matching('FROM', scope);
    return `${set} ${assignments(table, rows.scope)}${rows.sql}`;
  };
  return choose.either(
    'update',
    [8, free],
    [2, () => `${set} ${choose.of(KEYS)} = ${key(scope)} WHERE t.id = ${key(scope)}`],
    [0.5, () => `${set} u = ${choose.of([key(scope), 'NULL'])} WHERE ${condition(scope, 1)}`],
    [0.3, () => `${set} id = id + (SELECT max(id) + 1 FROM ${table.name}) WHERE id < 100 AND ${condition(scope, 1)}`],
  );
}

/** Joined by `j`, several rows of the source may match one, which is an error. */
function merge(table: RandomTable, own: Scope): string {
  const { choose } = own;
  const source = otherTable(own);
  const [both, alone] = [
    { ...own, terms: [...own.terms, ...source.terms] },
    { ...own, terms: source.terms },
  ];
  const id = source.identity[0];
  const when = (scope: Scope, last: boolean) => (last && choose.chance(0.6) ? '' : ` AND ${condition(scope, 1)}`);
  const change = () =>
    choose.either(
      'merge',
      [4, () => `UPDATE SET ${assignments(table, both)}`],
      [1, () => 'DELETE'],
      [1, () => 'DO NOTHING'],
    );
  const { name, kind } = choose.of(freeFields(table));
  const clauses = [
    choose.maybe(0.5, () => `WHEN MATCHED${when(both, false)} THEN ${change()}`),
    choose.maybe(
      0.7,
      () =>
        `WHEN NOT MATCHED${when(alone, true)} THEN INSERT (id, ${name}) VALUES (${id}, ${expression(kind, alone, 1)})`,
    ),
    `WHEN MATCHED${when(both, true)} THEN ${change()}`,
  ];
  const on = choose.chance(0.85) ? id : id.replace(/id$/, 'j');
  return `MERGE INTO ${table.name} t USING ${source.sql} ON t.id = ${on} ${clauses.filter(Boolean).join(' ')}`;
}

function withinWith(table: RandomTable, other: RandomTable, scope: Scope): string {
  const { choose } = scope;
  const write = choose.of([insertValues, update, deletion])(table, scope);
  const main = choose.of([
    'TABLE written',
    `SELECT * FROM ${table.name} WHERE id IN (SELECT id FROM written)`,
    `INSERT INTO ${other.name} (id) SELECT id + 1 FROM (SELECT id FROM written ORDER BY 1) w ON CONFLICT DO NOTHING`,
    `DELETE FROM ${other.name} WHERE id IN (SELECT id FROM written) RETURNING id`,
  ]);
  return `WITH written AS (${write} RETURNING t.*) ${main}`;
}

function assignments(table: RandomTable, scope: Scope): string {
  const { choose } = scope;
  const fields = new Set(choose.list(1, 3, () => choose.of(freeFields(table))));
  const assignment = ({ name, kind }: Field) =>
    choose.either(
      'assignment',
      [10, () => `${name} = ${expression(kind, scope, 1)}`],
      [1, () => `${name} = DEFAULT`],
      [scope.depth, () => `(${name}) = (${scalarQuery(kind, within(scope))})`],
    );
  return [...fields].map(assignment).join(', ');
}

/** The rows to change. Another table is joined by its key, so that each row has one match at most. */
function matching(keyword: 'FROM' | 'USING', own: Scope): { sql: string; scope: Scope } {
  const { choose } = own;
  const other = choose.maybe(0.25, () => otherTable(own));
  const scope = { ...own, terms: [...own.terms, ...(other?.terms ?? [])] };
  const byKey = () =>
    choose.of([`t.id = ${key(own)}`, `t.id % 5 = ${choose.between(0, 4)}`, `t.k = ${choose.between(0, 4)}`]);
  const tests = [
    other && `${other.identity[0]} = t.${choose.of(['id', 'j', 'u'])}`,
    choose.maybe(keyword === 'USING' ? 0.8 : 0.4, byKey),
    choose.maybe(0.7, () => condition(scope, 1)),
  ].filter(Boolean);
  return {
    sql: `${other ? ` ${keyword} ${other.sql}` : ''}${tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : ''}`,
    scope,
  };
}

/** Some fail, as for a column that is already there. Only the columns e1 to e3 come and go. */
function alter(table: RandomTable, { choose }: Scope): string {
  const extra = () => choose.of(['e1', 'e2', 'e3']);
  const { name, kind } = choose.of(freeFields(table));
  const converted = () => `coalesce(${name}, ${quoteValue(choose.of(VALUES[kind]))})`;
  const change = (text: string) => `ALTER TABLE ${table.name} ${text}`;
  return choose.either(
    'alter',
    [4, () => change(`ADD ${definition({ name: extra(), kind: randomKind(choose) }, choose)}`)],
    [2, () => change(`DROP ${extra()}`)],
    [
      3,
      () =>
        change(`ALTER ${name} TYPE ${choose.of(TYPES[kind])}${choose.maybe(0.4, () => ` USING ${converted()}`) ?? ''}`),
    ],
    [1, () => change(`ALTER id TYPE ${choose.of(TYPES.int)}`)],
    [1, () => change(`RENAME ${extra()} TO ${extra()}`)],
    [
      2,
      () =>
        change(`ALTER ${name} ${choose.of([`SET DEFAULT ${quoteValue(choose.of(VALUES[kind]))}`, 'DROP DEFAULT'])}`),
    ],
    [2, () => change(`ALTER ${name} ${choose.of(['SET', 'DROP', 'DROP'])} NOT NULL`)],
    [1, () => change(`ADD CONSTRAINT ${table.name}_extra ${choose.of(['UNIQUE (u)', 'CHECK (k <> 7)'])}`)],
    [1, () => change(`DROP CONSTRAINT ${table.name}_extra`)],
    [1, () => `CREATE INDEX ON ${table.name} (${name})`],
  );
}
