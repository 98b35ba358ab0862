import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { loadParser } from './grammar.ts';
import { splitStatements } from './split.ts';

beforeAll(loadParser);

test.for([
  ['', [], ''],
  ['a; ; b ;-- c;\n/* ; */', ['a', 'b '], ''],
  ["é; b 'c;", ['é'], " b 'c;"],
  ['a; /* open ;', ['a'], ' /* open ;'],
  ['a $x$ ; $$ ;', [], 'a $x$ ; $$ ;'],
  ['SELECT 1a; b;', ['SELECT 1a', 'b'], ''],
  ["SELECT E'\\u12'; b", ["SELECT E'\\u12'"], ' b'],
  ['a \0 b;', ['a \0 b'], ''],
])('%j', ([text, statements, rest]) => {
  const script = splitStatements(text);
  expect([script.statements.map((statement) => statement.text), script.rest]).toEqual([statements, rest]);
});

test('a script much longer than the scanner is given at once is split where it was joined', () => {
  const long = ';😀'.repeat(15_000);
  const pieces = [
    "';'",
    "E'\\';\\u00e9'",
    '"a;""b"',
    '$tag$;$$;$tag$',
    '/* ; /* ; */ ; */',
    '-- ;\n',
    '1e5',
    '😀',
    '<=',
    '0x1F',
  ];
  const piece = fc.oneof(
    { weight: 400, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.constantFrom(`'${long}'`, `/*${long}*/`, ' '.repeat(40_000)) },
  );
  const statement = fc.array(piece, { maxLength: 200, size: 'max' }).map((parts) => ['x', ...parts].join(' '));
  fc.assert(
    fc.property(fc.array(statement, { minLength: 40, maxLength: 40 }), (texts) => {
      const script = `${texts.join(';\n')};`;
      const { statements, rest } = splitStatements(script);
      expect(statements.map(({ text }) => text)).toEqual(texts);
      expect(statements.every(({ text, offset }) => script.startsWith(text, offset))).toBe(true);
      expect(rest).toBe('');
    }),
    { seed: 1, numRuns: 8, endOnFailure: true },
  );
});
