import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { ColonnadeError } from '@colonnade/protocol';

/** Below Linux's ephemeral ports, so that no outgoing connection takes a stopped node's port. */
const RANGE = [10_000, 32_000] as const;

/** Its node listens only seconds later. Until this process ends, an abstract socket keeps other commands from choosing it. */
async function reserve(port: number): Promise<boolean> {
  try {
    await once(createServer().listen(`\0colonnade-port-${port}`).unref(), 'listening');
    const server = createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    await once(server.close(), 'close');
    return true;
  } catch {
    return false;
  }
}

/** The first of `count` free ports in a row: `wanted`, or with 0 any. */
export async function freePorts(wanted: number, count: number): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    const first = wanted || randomInt(...RANGE);
    const busy = (await Promise.all(Array.from({ length: count }, (_, index) => reserve(first + index)))).indexOf(
      false,
    );
    if (busy < 0) return first;
    if (wanted === 0 && attempt < 100) continue;
    throw new ColonnadeError('55006', `port ${first + busy} is already in use`, {
      hint: `This cluster takes ${count} ports in a row. Choose another --port, or --port 0 for free ones.`,
    });
  }
}
