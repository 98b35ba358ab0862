import { admin, present } from '@colonnade/protocol';
import type { MethodDefinition } from '@grpc/grpc-js';
import type { Route } from './connection/route.ts';

export type ClusterDescription = admin.ClusterDescription;

const service = admin.AdminService;

/** The cluster's administration. Every call needs an admin's login. */
export class Admin {
  readonly #route: Route;

  constructor(route: Route) {
    this.#route = route;
  }

  /** A new database is locked: only admins may enter it until it is released. */
  async createDatabase(name: string): Promise<void> {
    await this.#call(service.createDatabase, { name }, 'writes');
  }

  async releaseDatabase(name: string): Promise<void> {
    await this.#call(service.releaseDatabase, { name }, 'writes');
  }

  async lockDatabase(name: string): Promise<void> {
    await this.#call(service.lockDatabase, { name }, 'writes');
  }

  /** Only a locked database is destroyed. */
  async destroyDatabase(name: string): Promise<void> {
    await this.#call(service.destroyDatabase, { name }, 'writes');
  }

  async createJoinToken(): Promise<string> {
    return (await this.#call(service.createJoinToken, {}, 'repeatable')).token;
  }

  describeCluster(): Promise<ClusterDescription> {
    return this.#call(service.describeCluster, {}, 'repeatable');
  }

  async #call<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    effect: 'writes' | 'repeatable',
  ): Promise<Reply> {
    const replies = this.#route.run({
      mayHaveWritten: () => effect === 'writes',
      async *start({ peer }, options) {
        yield await peer.unary(method, request, options);
      },
    });
    let only: Reply | undefined;
    for await (const reply of replies) only = reply;
    return present(only);
  }
}
