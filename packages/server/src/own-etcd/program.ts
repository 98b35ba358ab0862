import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { ColonnadeError } from '@colonnade/protocol';

export const INSTALL_HINT =
  'Install etcd 3.4 or later on each data node\'s machine: "apt install etcd-server" on Debian and Ubuntu.';

export function findEtcd(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, 'etcd')).find(isProgram);
}

export function requireEtcd(): string {
  const path = findEtcd();
  if (path) return path;
  throw new ColonnadeError('58P01', 'failover needs the program "etcd", which is not on the PATH', {
    hint: INSTALL_HINT,
  });
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
