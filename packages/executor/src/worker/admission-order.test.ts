import { expect, test } from 'vitest';
import { type Claim, MOST_PASSED, nextToAdmit, thoseThatYield } from './admission-order.ts';

const NODE = { bytes: 512, spills: true };
let count = 0;
const claim = (role: number, bytes: number, more: Partial<Claim> = {}): Claim => ({
  role,
  bytes,
  weight: 5,
  statement: `s${++count}`,
  ...more,
});
const FULL = [claim(1, 256), claim(1, 256)];

test("a role's long queries wait for room, and keep their order", () => {
  const waiting = [claim(1, 256), claim(1, 100)];
  expect(nextToAdmit(FULL, waiting, NODE)).toBeUndefined();
  expect(nextToAdmit([claim(1, 300)], waiting, NODE)).toBeUndefined();
  expect(nextToAdmit(FULL.slice(1), waiting, NODE)).toBe(waiting[0]);
});

test('a short query goes ahead of long ones, until the margin is used up', () => {
  const waiting = [claim(1, 256), claim(1, 64)];
  expect(nextToAdmit(FULL, waiting, NODE)).toBe(waiting[1]);
  expect(nextToAdmit([...FULL, claim(1, 64), claim(1, 64)], waiting, NODE)).toBeUndefined();
});

test('short queries within their margin keep no long one waiting', () => {
  const long = claim(1, 256);
  expect(nextToAdmit([claim(1, 256), claim(2, 64), claim(2, 64)], [long], NODE)).toBe(long);
});

test('another role does not wait for one that has filled the node', () => {
  const waiting = [claim(1, 256), claim(2, 256)];
  expect(nextToAdmit(FULL, waiting, NODE)).toBe(waiting[1]);
  expect(nextToAdmit([...FULL, claim(3, 256)], waiting, NODE)).toBeUndefined();
  expect(nextToAdmit(FULL, waiting, { ...NODE, spills: false })).toBeUndefined();
});

test('room goes to the role that has the least for its weight', () => {
  const running = [claim(1, 200), claim(2, 100)];
  const [first, second, urgent] = [claim(1, 100), claim(2, 100), claim(1, 100, { weight: 25 })];
  expect(nextToAdmit(running, [first, second], NODE)).toBe(second);
  expect(nextToAdmit(running, [second, urgent], NODE)).toBe(urgent);
});

test('a query that has often been passed goes next', () => {
  const [starved, urgent] = [claim(1, 256, { weight: 1, passed: MOST_PASSED }), claim(2, 100, { weight: 25 })];
  expect(nextToAdmit([claim(2, 300)], [starved, urgent], NODE)).toBeUndefined();
  expect(nextToAdmit([], [starved, urgent], NODE)).toBe(starved);
});

test('a role at its limit holds up neither other roles nor its own running statement', () => {
  const running = [claim(1, 16, { statement: 'first' })];
  const [barred, other] = [claim(1, 16, { mostRunning: 1 }), claim(2, 256)];
  const within = claim(1, 16, { mostRunning: 1, statement: 'first' });
  expect(nextToAdmit(running, [barred], NODE)).toBeUndefined();
  expect(nextToAdmit(running, [barred, other], NODE)).toBe(other);
  expect(nextToAdmit(running, [barred, within], NODE)).toBe(within);
});

test('the role that asks for more yields, and so does an old query to a new one', () => {
  const at = (role: number, ms: number, weight = 5) => ({ ...claim(role, 16, { weight }), ms });
  const yields = (...running: ReturnType<typeof at>[]) =>
    thoseThatYield(running, []).map((one) => running.indexOf(one));
  expect(yields(at(1, 500), at(1, 10), at(2, 900))).toEqual([0]);
  expect(yields(at(1, 500), at(2, 500))).toEqual([]);
  expect(yields(at(1, 500, 1), at(2, 500))).toEqual([0]);
  expect(yields(at(1, 5000), at(1, 0))).toEqual([0]);
});
