// A fork is a copy of a cluster that has become a cluster of its own.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { ColonnadeError } from '@colonnade/protocol';
import { lockDirectory } from './lock.ts';
import { readHome } from './log-home.ts';
import type { NodeDirectory } from './node-directory.ts';

/** Copies that are given the same name are of one fork. It and the original refuse each other's calls and logins. */
export function forkNode(directory: NodeDirectory, name: string): void {
  if (readHome(directory.path).access || existsSync(directory.file('member'))) {
    throw new ColonnadeError('55000', 'this cluster keeps its commit log in etcd, so a copy of it has none', {
      hint: 'Back it up, and restore that into a new cluster.',
    });
  }
  const { otherSecret, otherAuthority } = directory.identity;
  if (otherSecret ?? otherAuthority) throw new ColonnadeError('55000', 'this copy was taken during a rotation of keys');
  const unlock = lockDirectory(directory);
  try {
    const secret = directory.secret.fork(name);
    const cluster = hash('sha256', secret)
      .slice(0, 32)
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    directory.rewriteIdentity({ secret, cluster, forked: true });
  } finally {
    unlock();
  }
}
