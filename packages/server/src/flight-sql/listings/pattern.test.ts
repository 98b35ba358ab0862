import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matcher } from './pattern.ts';

const AS_REGEX = { a: 'a', '😀': '😀', '%': '.*', _: '.', '\\_': '_', '\\%': '%', '\\\\': '\\\\' };

test('a pattern matches what the regular expression of the same meaning does', () => {
  const parts = fc.array(fc.constantFrom(...Object.keys(AS_REGEX)), { maxLength: 5 });
  const name = fc.string({ unit: fc.constantFrom('a', '😀', '_', '%', '\\'), maxLength: 6 });
  const agrees = fc.property(parts, name, (parts, name) => {
    const regex = new RegExp(`^${parts.map((part) => AS_REGEX[part]).join('')}$`, 'u');
    expect(matcher(parts.join(''))(name)).toBe(regex.test(name));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
