// CONNECTION LIMIT, of a role and of a database. Admins are under neither.
import type { Catalog } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Client } from './process.ts';

/** As it is stored. */
export function connectionLimitOf(given: number): number | undefined {
  if (given < -1) throw new ColonnadeError('22023', `invalid connection limit: ${given}`);
  return given === -1 ? undefined : given;
}

export function isLimited({ roles, databases }: Catalog, client: Client): boolean {
  const user = roles.get(client.user);
  return !user?.admin && (user?.connectionLimit ?? databases.get(client.database)?.connectionLimit) !== undefined;
}

/** `others` are connected already. */
export function checkRoom({ roles, databases }: Catalog, client: Client, others: readonly Client[]): void {
  const limited = [
    { noun: 'role', key: 'user', object: roles.get(client.user) },
    { noun: 'database', key: 'database', object: databases.get(client.database) },
  ] as const;
  for (const { noun, key, object } of limited) {
    if (others.filter((other) => other[key] === client[key]).length >= (object?.connectionLimit ?? Infinity))
      throw new ColonnadeError('53300', `too many connections for ${noun} "${object?.name}"`);
  }
}
