import { expect, test } from 'vitest';
import { turnOf } from './start-order.ts';

/** Each member is its last index, with a star if it runs, or a dash if its node is down. The first is the one that asks. */
function turnAmong(members: string) {
  const words = members.split(' ');
  const urls = words.map((_, at) => `${at}`);
  const [own, ...answers] = words.flatMap((word, at) =>
    word === '-'
      ? []
      : { ensemble: 'e', url: `${at}`, urls, term: 1, index: parseInt(word, 10), votes: word.endsWith('*') },
  );
  return turnOf(own!, answers);
}

test.each([
  ['9 9 9', 'starts'],
  ['9 5* 7*', 'starts'],
  ['7 9 5', 'starts'],
  ['5 9 7', 'others go first'],
  ['7 9* 5*', 'others go first'],
  ['5 9 9', 'starts'],
  ['9 9* -', 'too few answer'],
  ['5 9*', 'starts'],
  ['9 9 5 5 -', 'starts'],
  ['7 9 5 5 -', 'starts'],
  ['5 9 7 5 -', 'others go first'],
  ['9 9 9 - -', 'too few answer'],
])('the first of %s: %s', (members, turn) => expect(turnAmong(members)).toBe(turn));
