import type { Statement } from '@colonnade/sql';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Session } from './session.ts';
import { chargeParsing, startTimeout } from './timeout.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The milliseconds after which a statement is cancelled, if it is. */
function allowed(nodeMs: number, statementTimeoutMs?: number, statement?: Statement) {
  const startedAt = Date.now();
  let after: number | undefined;
  startTimeout(nodeMs, { settings: { statementTimeoutMs } } as Session, statement, ({ code }) => {
    expect(code).toBe('57014');
    after = Date.now() - startedAt;
  });
  vi.runAllTimers();
  return after;
}

test("a session's limit replaces the node's, and zero is none", () => {
  expect([allowed(500), allowed(500, 900), allowed(500, 0), allowed(0)]).toEqual([500, 900, undefined, undefined]);
});

test('the time that parsing took counts against the first run only', () => {
  const statement = {} as Statement;
  chargeParsing(statement, 300);
  expect([allowed(0, 500, statement), allowed(0, 500, statement)]).toEqual([200, 500]);
});
