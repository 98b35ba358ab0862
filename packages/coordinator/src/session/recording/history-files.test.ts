import { expect, test } from 'vitest';
import { filesToDrop } from './history-files.ts';

const file = (shelf: string, at: number) => ({ name: `${shelf}-${at}`, shelf, begun: at, written: at, bytes: 10 });
const FILES = [file('definition', 1), file('read', 4), file('read', 2), file('read', 3)];
const dropped = (ageMs: number, bytes: number) => filesToDrop(FILES, { ageMs, bytes }, 5).map(({ name }) => name);

test('the largest shelf loses its oldest files', () => {
  expect(dropped(100, 40)).toEqual([]);
  expect(dropped(100, 20)).toEqual(['read-2', 'read-3']);
  expect(dropped(100, 0)).toHaveLength(4);
});

test('old files go from every shelf', () => {
  expect(dropped(3, 100)).toEqual(['definition-1', 'read-2']);
});
