import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RELOADED, withDefaults } from '@colonnade/server';
import { expect, test } from 'vitest';

/** These depend on the machine or on another setting, so the page gives them in words. */
const DERIVED = ['advertise', 'contact', 'tls_key', 'threads', 'memory', 'query_memory'];

test('the reference has each setting once, with its default and when it applies', () => {
  const page = readFileSync(join(import.meta.dirname, '../../docs/reference/settings.md'), 'utf8');
  const documented = [...page.matchAll(/^\| `(\w+)` \| (.*?) \| (\w+) \| \S/gm)].map((row) => row.slice(1));
  const actual = Object.entries(withDefaults({})).map(([name, value]) => [
    name,
    DERIVED.includes(name) ? expect.stringMatching(/^[a-z]/) : value === '' ? 'none' : `\`${value}\``,
    RELOADED.some((other) => other === name) ? 'reload' : 'start',
  ]);
  const byName = (a: string[], b: string[]) => a[0]!.localeCompare(b[0]!);
  expect(documented.sort(byName)).toEqual(actual.sort(byName));
});
