import { Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ClusterSecret } from '../security/cluster-secret.ts';
import { ConsoleSessions } from './console-sessions.ts';

test('a session ends eight hours after its login, however much it is used', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sessions = new ConsoleSessions(new ClusterSecret(btoa('secret')));
  const login = { role: 1, stamp: 'stamp' };
  const socket = new Socket();
  const { key, cookie } = sessions.open({ headers: {}, socket }, login);
  const use = () => sessions.loginOf({ headers: { authorization: `Session ${key}`, cookie }, socket }, { spent: [] });
  vi.advanceTimersByTime(8 * 3_600_000 - 1);
  expect(use()).toEqual(login);
  vi.advanceTimersByTime(1);
  expect(use).toThrow('the session has ended');
});
