import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Whoami } from '@colonnade/protocol';
import manifest from '../../../../../package.json' with { type: 'json' };
import type { Identity } from '../../directory/node-directory.ts';
import { dataOnly } from '../../services/client-services.ts';
import { HttpError } from '../errors.ts';
import { type HttpCall, jsonReply, type Route } from '../route.ts';

/** What the build makes of packages/console. */
const FILES = [
  { path: '/', file: 'index.html', type: 'text/html' },
  { path: '/console.js', file: 'console.js', type: 'text/javascript' },
  { path: '/console.css', file: 'console.css', type: 'text/css' },
  { path: '/icon.svg', file: 'icon.svg', type: 'image/svg+xml' },
];

export function consoleRoutes(node: string): Route[] {
  const { resolve } = createRequire(import.meta.url);
  const files = FILES.map(
    ({ path, file, type }): Route => ({
      method: 'GET',
      path,
      access: 'anyone',
      answer: async () => ({ type: `${type}; charset=utf-8`, body: await readFile(resolve(`#console/${file}`)) }),
    }),
  );
  return [
    ...files,
    { method: 'GET', path: '/whoami', access: 'user', answer: (call) => jsonReply(whoami(call, node)) },
  ];
}

function whoami({ user, state }: HttpCall, node: string): Whoami {
  const open = [...state.databases.values()].filter(({ locked }) => user.admin || !locked);
  return {
    user: user.name,
    admin: user.admin,
    node,
    version: manifest.version,
    databases: open.map(({ name }) => name),
    shards: state.shards.size,
  };
}

export function noConsole(identity: Pick<Identity, 'name' | 'role' | 'cluster'>): Route {
  const { code, message } = dataOnly(identity);
  return {
    method: 'GET',
    path: '/',
    access: 'anyone',
    answer: () => Promise.reject(new HttpError(404, code, message)),
  };
}
