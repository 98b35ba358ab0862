import { BlockList, isIP } from 'node:net';
import { ColonnadeError } from './error.ts';

export const DEFAULT_PORT = 50000;

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Reads `host`, `host:port` or `[ipv6]:port`. */
export function parseAddress(text: string): Address {
  const url = URL.parse(`colonnade://${text}`);
  if (!url?.hostname || url.port === '0' || url.host.length !== url.href.length - 'colonnade://'.length) {
    throw new ColonnadeError('22023', `"${text}" is not an address`, { hint: 'Write host or host:port.' });
  }
  const host = url.hostname.startsWith('[') ? url.hostname.slice(1, -1) : url.hostname;
  return { host, port: url.port ? Number(url.port) : DEFAULT_PORT };
}

export function formatAddress({ host, port }: Address): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

/** Only connections to such a host may go without TLS. */
export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return host === 'localhost' || (family !== 0 && loopback.check(host, family === 4 ? 'ipv4' : 'ipv6'));
}
