import { typeName } from '@colonnade/catalog';
import { atOnce } from '@colonnade/protocol';
import { beforeAll, expect, test } from 'vitest';
import { loadParser } from '../parse/grammar.ts';
import { parseStatement } from '../parse/parse-statement.ts';
import { columnMaker } from '../plan/expression.ts';
import { bindQuery } from './bind-query.ts';
import { inferParameters } from './parameters.ts';

beforeAll(loadParser);

test.for([
  ['SELECT $1::text, $1::integer', 'text'],
  ['SELECT $1::integer, $1::text', 'integer'],
  ['SELECT length($1), $1::date', 'text'],
  ['SELECT $1 UNION SELECT 1', 'integer'],
  ['SELECT $1', 'text'],
])('in %s the parameter is %s', ([sql, type]) => {
  const { types } = atOnce(
    inferParameters(sql, [], function* (parameters) {
      yield;
      return bindQuery(parseStatement(sql).query, {
        parameters,
        environment: { timeZone: 'UTC' },
        newColumn: columnMaker(),
      });
    }),
  );
  expect(types.map(typeName)).toEqual([type]);
});
