import { expect, test } from 'vitest';
import { freePorts } from './ports.ts';

test('ports that have been chosen are not chosen again, though nothing listens there yet', async () => {
  const first = await freePorts(0, 4);
  await expect(freePorts(first + 3, 2)).rejects.toMatchObject({ code: '55006' });
});
