import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, lockDirectory } from './lock.ts';
import type { NodeDirectory } from './node-directory.ts';

test('a start on a full disk names the file and the remedy, and keeps no lock', () => {
  const path = mkdtempSync(join(tmpdir(), 'colonnade-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  const directory = { path, file: (name: string) => join(path, name) } as NodeDirectory;
  symlinkSync('/dev/full', directory.file('pid'));
  expect(() => lockDirectory(directory)).toThrow(
    expect.objectContaining({
      code: '53100',
      message: expect.stringContaining(directory.file('pid')),
      hint: expect.stringContaining('Make room'),
    }),
  );
  expect(isRunning(directory)).toBe(false);
});
