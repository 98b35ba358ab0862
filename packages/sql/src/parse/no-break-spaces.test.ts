import { atOnce } from '@colonnade/protocol';
import { expect, test } from 'vitest';
import { withPlainSpaces } from './no-break-spaces.ts';

test('a no-break space is a space, but in quotes', () => {
  const typed = (text: string) => text.replaceAll('~', '\u00a0');
  expect(atOnce(withPlainSpaces(typed(`SELECT~é,~\n'a~b', $$~$$ AS "c~d" FROM t~`)))).toBe(
    typed(`SELECT é, \n'a~b', $$~$$ AS "c~d" FROM t `),
  );
});
