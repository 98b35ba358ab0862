import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { loadParser } from './grammar.ts';
import { Outline } from './outline.ts';
import { tokensOf } from './tokens.ts';

beforeAll(loadParser);

test("finds the punctuation that PostgreSQL's scanner does", () => {
  const parts = [
    "'",
    "'",
    "e'",
    '"a',
    '"',
    '\\',
    '$',
    '$$',
    '$é$',
    '$1',
    '/*',
    '*/',
    '--',
    '-',
    '\n',
    ' ',
    'x',
    'U&',
    ...',;()[]',
  ];
  const isPunctuation = (token: string) => token.length === 1 && ',;()[]'.includes(token);
  const property = fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 14, size: 'max' }), (drawn) => {
    const text = drawn.join('');
    const tokens = [...tokensOf(text)];
    fc.pre(tokens.every(({ kind }) => kind !== 'broken'));
    const [outline, found] = [new Outline(text), [] as number[]];
    while (outline.next() !== undefined) if (isPunctuation(outline.token)) found.push(outline.start);
    expect(found).toEqual(tokens.filter((token) => isPunctuation(token.text)).map(({ start }) => start));
  });
  fc.assert(property, { seed: 1, numRuns: 3000, examples: [[["e'a' -- ,\n '\\',' ,"]], [['/*/ , /*/ */*/ ,']]] });
});
