import { loadParser } from '@colonnade/sql';
import { beforeAll, expect, test } from 'vitest';
import { Splitter } from './splitter.ts';

beforeAll(loadParser);

function split(script: string) {
  const splitter = new Splitter();
  const inputs = [...script.split('\n').flatMap((line) => [...splitter.add(line)]), ...splitter.end()];
  return inputs.map(({ line, text }) => [line, text.trim()]);
}

test('each statement knows its line', () => {
  expect(split('-- one;\nSELECT 1; SELECT\n2;;\n/* a;\n\\b */\n\\dt\nSELECT 3')).toEqual([
    [2, 'SELECT 1'],
    [2, 'SELECT\n2'],
    [6, '\\dt'],
    [7, 'SELECT 3'],
  ]);
});

test('a backslash, a semicolon or quit within quotes is text', () => {
  const statement = "SELECT 'a;\r\n\\q\nquit\n', $$;\n\\d$$";
  expect(split(`${statement};`)).toEqual([[1, statement]]);
});

test('a statement too long to scan at every line is still split where it ends', () => {
  const long = `SELECT '${'some text;\n'.repeat(30_000)}'`;
  expect(split(`${long};\nSELECT 2;\n\\l`)).toEqual([
    [1, long],
    [30_002, 'SELECT 2'],
    [30_003, '\\l'],
  ]);
});
