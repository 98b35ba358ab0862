import { beforeAll, describe, expect, test } from 'vitest';
import { loadParser } from './grammar.ts';
import { parseIdentifier, parseTableName, quoteIdentifier } from './names.ts';
import { parseStatement } from './parse-statement.ts';
import { parseTypeName } from './types.ts';

beforeAll(loadParser);

function failure(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('it did not fail');
}
const refusal = (text) => failure(() => parseStatement(text));
const bound = (value) => ({ tree: { A_Const: { ival: { ival: value } } } });

describe('statements', () => {
  test.for([
    [' -- nothing\n;', { kind: 'empty' }],
    ['EXPLAIN (ANALYZE, VERBOSE off, FORMAT JSON) SELECT 1', { analyze: true, verbose: false, format: 'json' }],
    [
      `CREATE TABLE s.T (a int NOT NULL, "B" char) WITH (shard_key = 'A, "B"', sort_key = "B")`,
      {
        table: { schema: 's', name: 't' },
        columns: [
          { name: 'a', type: { kind: 'integer' }, notNull: true },
          { name: 'B', type: { kind: 'char', length: 1 }, notNull: false },
        ],
        definition: { kind: 'stored', shardKey: ['a', 'B'], sortKey: ['B'] },
      },
    ],
    [
      `CREATE TABLE é (a int[] DEFAULT (ARRAY[1, 2]) || 3 NOT NULL REFERENCES u (x) NOT ENFORCED,
         b date DEFAULT date '2024-01-01' /* , */, c bigserial, CONSTRAINT n CHECK ((a) IS NULL OR (b > b)))`,
      {
        columns: [
          { default: '(ARRAY[1, 2]) || 3', notNull: true },
          { default: "date '2024-01-01'" },
          { type: { kind: 'bigint' }, notNull: true, sequence: {} },
        ],
        constraints: [
          { kind: 'reference', columns: ['a'], table: { name: 'u' }, referenced: ['x'] },
          { kind: 'check', name: 'n', sql: '(a) IS NULL OR (b > b)' },
        ],
      },
    ],
    [
      'ALTER TABLE t ALTER a SET DEFAULT -1, SET (shard = all), RESET (sort_key);',
      { changes: [{ sql: '-1' }, { kind: 'place', shard: 'all' }, { kind: 'place', sortKey: [] }] },
    ],
    ['SET TRANSACTION READ WRITE', { kind: 'setTransaction', readOnly: false }],
    ['CREATE TABLE t (a int) WITH (shard = all)', { definition: { shard: 'all' } }],
    ['CREATE TABLE t (a int) WITH (shard = 2)', { definition: { shard: 2 } }],
    [
      "CREATE REMOTE TABLE Items( ID INT, Label VARCHAR(50) ) on 'mapi:monetdb://127.0.0.1:50000/Shop';",
      { table: { name: 'items' }, definition: { kind: 'remote', url: 'mapi:monetdb://127.0.0.1:50000/Shop' } },
    ],
    [
      "CREATE REMOTE TABLE IF NOT EXISTS t (a int) ON 'u' WITH USER 'é' PASSWORD E'it''s\\n'",
      { ifNotExists: true, definition: { user: 'é', password: "it's\n" } },
    ],
    [
      'CREATE MERGE TABLE m (a int) PARTITION BY VALUES ON (A)',
      { definition: { kind: 'merge', partitionBy: { kind: 'values', parts: [{ name: 'a' }] } } },
    ],
    ['/* 😀 */ create replica table r (a int)', { definition: { kind: 'replica' } }],
    ['ALTER TABLE s.m ADD TABLE T', { action: 'add', parent: { schema: 's', name: 'm' }, member: { name: 't' } }],
    ['ALTER TABLE m DROP TABLE t', { action: 'drop' }],
    [
      'ALTER TABLE m ADD TABLE t AS PARTITION FROM -10 TO 20',
      { partition: { kind: 'range', from: bound(-10), to: bound(20), nulls: false } },
    ],
    [
      'ALTER TABLE m SET TABLE t AS PARTITION FROM RANGE MINVALUE TO RANGE MAXVALUE WITH NULL VALUES',
      { action: 'set', partition: { from: undefined, to: undefined, nulls: true } },
    ],
    ['ALTER TABLE m ADD TABLE t AS PARTITION IN (1, (2))', { partition: { values: [bound(1), bound(2)] } }],
    ['ALTER TABLE m ADD TABLE t AS PARTITION FOR NULL VALUES', { partition: { kind: 'nulls' } }],
    [
      "CREATE USER Ann WITH PASSWORD 'pw' NAME 'Ann É' SCHEMA Shop DEFAULT ROLE Clerk",
      {
        name: 'ann',
        options: { login: true, password: 'pw', fullName: 'Ann É', defaultSchema: 'shop', defaultRole: 'clerk' },
      },
    ],
    ["CREATE USER name WITH UNENCRYPTED PASSWORD 'pw' NOLOGIN", { options: { login: false, password: 'pw' } }],
    ['ALTER USER ann SET SCHEMA shop', { name: 'ann', options: { defaultSchema: 'shop' } }],
    ['ALTER USER CURRENT_USER PASSWORD NULL', { name: undefined, options: { password: null } }],
    ['ALTER ROLE a RENAME TO b', { kind: 'alterRole', name: 'a', rename: 'b' }],
    ['CREATE SCHEMA AUTHORIZATION Clerk', { name: undefined, owner: 'clerk' }],
    ['DROP VIEW IF EXISTS s.v CASCADE', { keyword: 'view', tables: [{ schema: 's', name: 'v' }], cascade: true }],
    [
      'REVOKE ALL ON ALL TABLES IN SCHEMA s FROM PUBLIC',
      {
        revoke: true,
        privileges: [{ privilege: 'all' }],
        target: { kind: 'allTables', schemas: ['s'] },
        grantees: ['public'],
      },
    ],
    [
      'ALTER DEFAULT PRIVILEGES FOR ROLE a IN SCHEMA s GRANT SELECT ON TABLES TO b',
      { privileges: [{ privilege: 'select' }], target: { kind: 'futureTables', schemas: ['s'], creators: ['a'] } },
    ],
    ['GRANT a TO b', { kind: 'grantRole', revoke: false, roles: ['a'], grantees: ['b'] }],
    ['SET SCHEMA Shop', { name: 'search_path', values: ['shop'] }],
    ["SET TIME ZONE 'Asia/Tokyo'", { name: 'timezone', values: ['Asia/Tokyo'] }],
    ['RESET ALL', { name: 'all', values: [] }],
    ['BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY', { readOnly: true, isolation: 'repeatableRead' }],
    ["CANCEL QUERY 'q1'", { kind: 'cancel', query: 'q1' }],
  ])('%s', ([text, expected]) => expect(parseStatement(text)).toMatchObject(expected));
});

describe('errors', () => {
  test.for([
    ['SELECT 1; SELECT 2', '42601'],
    ['SELECT \0', '22021'],
    ["CREATE TABLE t (a int) WITH (shard = 1, shard_key = 'a')", '22023'],
    ['CREATE TABLE t (a int) WITH (shard = 0)', '22023'],
    ["CREATE REMOTE TABLE t (a regoper) ON 'u'", '0A000'],
    ['CREATE MERGE TABLE m (a int) WITH (shard = all)', '42601'],
    ['CREATE REPLICA TABLE r (a int); SELECT 1', '42601'],
    ['ALTER TABLE m ADD TABLE t AS PARTITION IN ()', '42601'],
    ['ALTER TABLE m SET TABLE t', '42601'],
    ["CREATE USER u NAME 'a' NAME 'b'", '42601'],
    ["CREATE USER u PASSWORD 'a' UNENCRYPTED PASSWORD 'b'", '42601'],
    ['GRANT EXECUTE ON t TO u', '0LP01'],
    ['GRANT a TO b WITH INHERIT FALSE', '0A000'],
  ])('%s', ([text, code]) => expect(refusal(text).code).toBe(code));

  test.for([
    "SELECT 'é😀' FROM ¶FROM",
    'CREATE TABLE é (😀 int ¶CHECK (true) NOT ENFORCED)',
    'CREATE MERGE TABLE é (😀 ¶tid)',
    'CREATE MERGE TABLE é (😀 int) PARTITION BY ¶LIST',
    'ALTER TABLE 😀 ADD TABLE é AS PARTITION FROM 1 ¶2 TO 3',
    "CREATE USER é NAME '😀' ¶SYSID 1",
  ])('positions count characters: %s', (text) => {
    expect(refusal(text.replace('¶', '')).position).toBe([...text].indexOf('¶') + 1);
  });

  test.for([
    "CREATE USER u WITH PASSWORD 'hunter2",
    'CREATE USER u WITH PASSWORD hunter2',
    'CREATE USER u WITH PASSWORD "hunter2"',
    "CREATE USER u 'hunter2'",
    "ALTER USER u PASSWORD 'a' hunter2",
    "ALTER USER u PASSWORD 'a' 1hunter2",
    "CREATE REMOTE TABLE t (a int) ON 'u' WITH USER 'u' 'hunter2'",
    "CREATE REMOTE TABLE t (a int) 'colonnade://u:hunter2@h/d'",
    "CREATE REMOTE TABLE t (a int) ON 'u WITH PASSWORD 'hunter2'",
  ])('no password is echoed: %s', (text) => {
    const { code, message, detail, hint } = refusal(text);
    expect(code).toBe('42601');
    expect(`${message} ${detail} ${hint}`).not.toContain('hunter2');
  });
});

test('names are read as SQL reads them', () => {
  expect(parseTableName('Shop."Big ""T"""')).toMatchObject({ schema: 'shop', name: 'Big "T"' });
  expect(parseIdentifier('x'.repeat(70))).toHaveLength(63);
  for (const name of ['select', 'A b', '"', 'é']) expect(parseIdentifier(quoteIdentifier(name))).toBe(name);
  for (const text of ['', 'a b', 'a;', 'a.', '"a', 'my-table']) {
    expect(failure(() => parseTableName(text)).code).toBe('42602');
  }
});

test('a type name is a type name and no more', () => {
  expect(parseTypeName('timestamp(3) with time zone')).toEqual({ kind: 'timestamptz', precision: 3 });
  expect(parseTypeName('numeric(12,2)[]')).toEqual({
    kind: 'array',
    element: { kind: 'decimal', precision: 12, scale: 2 },
  });
  for (const text of ['int, 1', 'int FROM t', 'int::text', 'int x', 'int + 1', 'int UNION SELECT 1']) {
    expect(failure(() => parseTypeName(text)).code).toBe('42601');
  }
});
