// Writes the list in docs/reference/functions.md from the function table: `npx vitest run test/functions/reference.test.ts -u`.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { isOperatorName } from '../../packages/sql/src/functions/signature.ts';
import { AGGREGATES, FUNCTIONS } from '../../packages/sql/src/functions/table.ts';

const PAGE = fileURLToPath(new URL('../../docs/reference/functions.md', import.meta.url));
const MARKER = '<!-- The rest is written by `npx vitest run test/functions/reference.test.ts -u`. -->\n';

const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;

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
  const lines = [...rows].map(([forms, names]) => `| ${names.join(', ')} | ${forms.trim()} |\n`);
  return `\n### ${heading}\n\n| name | forms |\n|---|---|\n${lines.join('')}`;
}

test('docs/reference/functions.md lists the function table', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split(MARKER);
  await expect(
    prose +
      MARKER +
      Object.entries({ ...FUNCTIONS, ...AGGREGATES })
        .map(section)
        .join(''),
  ).toMatchFileSnapshot(PAGE);
});
