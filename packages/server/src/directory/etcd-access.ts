import { createSecureContext } from 'node:tls';
import { ColonnadeError, isLoopback, type node, parseAddress } from '@colonnade/protocol';
import { z } from 'zod';
import { JsonFile } from './json-file.ts';

const ETCD_PORT = 2379;
const text = z.string().optional();
export const ETCD_FILE = new JsonFile(
  1,
  z.object({ endpoints: z.array(z.url()).min(1), ca: text, certificate: text, key: text, user: text, password: text }),
);

/** Gives it with each endpoint as `scheme://host:port`. */
export function checkEtcdAccess(access: node.EtcdAccess): node.EtcdAccess {
  const { ca, certificate, key, user, password } = access;
  const endpoints = access.endpoints.map(parseEndpoint);
  const plain = endpoints.filter((url) => url.startsWith('http:'));
  if ((certificate === undefined) !== (key === undefined)) throw invalid('--etcd-cert and --etcd-key go together');
  if ((user === undefined) !== (password === undefined))
    throw invalid('--etcd-user and --etcd-password-file go together');
  if (plain.length > 0 && (ca ?? certificate) !== undefined)
    throw invalid(`${plain[0]} would use no certificate`, 'Write https.');
  const exposed = plain.find((url) => !isLoopback(parseAddress(url.slice('http://'.length)).host));
  if (exposed && password !== undefined)
    throw invalid(`the password would go to ${exposed} in the clear`, 'Write https.');
  try {
    createSecureContext({ ca, cert: certificate, key });
  } catch (error) {
    throw invalid(`the certificate and key for etcd cannot be used: ${(error as Error).message}`);
  }
  return { ...access, endpoints };
}

function parseEndpoint(given: string): string {
  // The message must not quote a password.
  if (given.includes('@'))
    throw invalid('an etcd URL cannot hold a login', 'Use --etcd-user and --etcd-password-file.');
  const [, scheme = 'http', address = ''] = /^(?:(https?):\/\/)?([^/?#]+)\/?$/.exec(given.trim()) ?? [];
  const url = URL.parse(`etcd://${address}`);
  if (!url?.hostname)
    throw invalid(`"${given}" is not the URL of an etcd member`, 'Write http://host:port or https://host:port.');
  return `${scheme}://${url.hostname}:${url.port || ETCD_PORT}`;
}

function invalid(message: string, hint?: string): ColonnadeError {
  return new ColonnadeError('22023', message, { hint });
}
