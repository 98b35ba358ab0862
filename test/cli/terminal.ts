import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished } from 'vitest';

/** util-linux's `script` gives a command a pseudo-terminal. */
export const terminalInstalled = spawnSync('script', ['--version']).status === 0;
if (!terminalInstalled && process.env.CI === 'true') throw new Error('script, from util-linux, is not installed');

export function inTerminal(words: string[], env: Record<string, string | undefined> = {}) {
  const line = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  const child = spawn('script', ['-qfec', `stty cols 120; exec ${line}`, '/dev/null'], {
    env: {
      ...process.env,
      TERM: 'xterm',
      SHELL: '/bin/sh',
      COLONNADE_URL: undefined,
      COLONNADE_PASSWORD: undefined,
      ...env,
    },
  });
  onTestFinished(() => void child.kill());
  let screen = '';
  let seen = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
  });
  const unseen = () => stripVTControlCharacters(screen).replaceAll('\r', '').slice(seen);
  return {
    status: once(child, 'close').then(([status]) => status),
    type: (keys: string) => void child.stdin.write(keys),
    /** Waits for this to be shown, and gives all that has been shown since the last wait. */
    async shown(text: string) {
      await expect.poll(unseen, { timeout: 60_000 }).toContain(text);
      const upTo = unseen().slice(0, unseen().indexOf(text) + text.length);
      seen += upTo.length;
      return upTo;
    },
  };
}
