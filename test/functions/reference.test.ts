// Writes the list in docs/reference/functions.md from the function table: `npx vitest run test/functions/reference.test.ts -u`.
import { test } from 'vitest';
import { isOperatorName } from '../../packages/sql/src/functions/signature.ts';
import { AGGREGATES, FUNCTIONS } from '../../packages/sql/src/functions/table.ts';
import { code, expectRest, table } from '../support/generated.ts';

function form({ signature, name, withinGroup }) {
  const [parameters, result] = signature.slice(name.length).split(': ');
  return `${withinGroup ? parameters.replace(/(?:, )?(\w+)\)$/, ') within group ($1)') : parameters} → ${result}`;
}

/** Names that have the same forms share a row. */
function section([heading, entries]) {
  const listed = entries.filter((entry) => !entry.internal);
  const rows = new Map();
  for (const name of new Set(listed.map((entry) => entry.name))) {
    const forms = listed.filter((entry) => entry.name === name).map((entry) => code(form(entry)));
    const key = `${isOperatorName(name) ? ' ' : ''}${forms.join('<br>')}`;
    rows.set(key, [...(rows.get(key) ?? []), code(name)]);
  }
  const lines = [...rows].map(([forms, names]) => [names.join(', '), forms.trim()]);
  return `### ${heading}\n\n${table(['name', 'forms'], lines)}`;
}

test('docs/reference/functions.md lists the function table', () =>
  expectRest(
    'docs/reference/functions.md',
    Object.entries({ ...FUNCTIONS, ...AGGREGATES })
      .map(section)
      .join('\n'),
  ));
