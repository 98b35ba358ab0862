import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import type { EtcdMember } from '@colonnade/catalog';
import { ColonnadeError, formatAddress, isLoopback } from '@colonnade/protocol';
import type { Settings } from '../directory/settings.ts';

/** Below Linux's ephemeral ports, and those of a local cluster's nodes. */
const SPARE_PORTS = [3000, 6000] as const;

type Place = Pick<EtcdMember, 'host' | 'port'>;

export const clientUrlOf = ({ host, port }: Place): string => `https://${formatAddress({ host, port })}`;
export const peerUrlOf = ({ host, port }: Place): string => clientUrlOf({ host, port: port + 1 });
export const nameOf = ({ node, id }: Pick<EtcdMember, 'node' | 'id'>): string => `${node}-${id}`;

/** The first of two ports. On loopback, those after a node's own are most likely the next node's. */
export async function offerPort({ etcd_port: chosen, port, listenaddr, advertise }: Settings): Promise<number> {
  const fixed = chosen || (isLoopback(advertise) ? undefined : port + 2);
  for (let attempt = 1; ; attempt++) {
    const first = fixed ?? randomInt(...SPARE_PORTS);
    if ((await isFree(listenaddr, first)) && (await isFree(listenaddr, first + 1))) return first;
    if (fixed || attempt === 100)
      throw new ColonnadeError(
        '55006',
        `port ${first} or the next is in use: choose two others with the setting etcd_port`,
      );
  }
}

async function isFree(host: string, port: number): Promise<boolean> {
  try {
    const server = createServer().listen(port, host);
    await once(server, 'listening');
    await once(server.close(), 'close');
    return true;
  } catch {
    return false;
  }
}
