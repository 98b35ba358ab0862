// Each case in golden/ is comments, a query, a line of dashes and its plan. `vitest --update` records the plans.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explainText } from '@colonnade/planner';
import { loadParser } from '@colonnade/sql';
import { beforeAll, expect, test } from 'vitest';
import { shop } from './shop.ts';

const FOLDER = join(import.meta.dirname, 'golden');

beforeAll(loadParser);

const shortened = (line: string): string => line.replace(/(in_hash_slots\('(?:\d+,){3})[\d,]{50,}/, '$1…');

/** After the dashes may come JSON: the cluster's `nodes` and those that are `down`, the `moving` tables, or the `destination`. */
function record(text: string): string {
  const lines = text.split('\n');
  const rule = lines.findIndex((line) => line.startsWith('----'));
  const options = JSON.parse(lines[rule].slice('----'.length) || '{}');
  const plan = shop(options).plan(lines.slice(0, rule).join('\n'), options);
  return [...lines.slice(0, rule + 1), ...explainText(plan, { verbose: false }).map(shortened)].join('\n');
}

test.for(readdirSync(FOLDER))('%s', async (name) => {
  const path = join(FOLDER, name);
  const cases = readFileSync(path, 'utf8').trim().split('\n\n');
  await expect(`${cases.map(record).join('\n\n')}\n`).toMatchFileSnapshot(path);
});
