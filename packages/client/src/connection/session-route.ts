import { type CallOptions, ColonnadeError, present, query, SESSION_HEADER } from '@colonnade/protocol';
import type { Link } from './link.ts';
import { Route } from './route.ts';

/** A session's state is on one host, so its calls go nowhere else. */
export class SessionRoute extends Route {
  #opened: { readonly link: Link; readonly id: string } | undefined;
  #lost: ColonnadeError | undefined;

  /** The session lasts as long as the call that opened it. */
  async open(hosts: Route, via: string[]): Promise<void> {
    const replies = hosts.run({
      signal: this.closed,
      lasts: true,
      mayHaveWritten: () => false,
      async *start(link, options) {
        for await (const { id } of link.peer.stream(query.SessionsService.open, { via }, options)) yield { link, id };
      },
    });
    const { link, id }: { link: Link; id: string } = present((await replies.next()).value, 'the id of the session');
    this.#opened = { link, id };
    link.retain();
    void this.#watch(replies, hosts).finally(() => link.release());
  }

  async #watch(replies: AsyncGenerator<unknown>, hosts: Route): Promise<void> {
    const cause = await replies.next().catch((error: unknown) => error);
    if (hosts.closed.aborted) this.close(hosts.closed.reason);
    // A call in progress is left to find out by itself, since only it knows whether it may have written.
    this.#lost = new ColonnadeError('08003', 'the session has ended', {
      detail: cause instanceof Error ? cause.message : undefined,
      hint: 'Open a new session. What was set in this one is gone.',
    });
  }

  protected override async link(): Promise<Link> {
    if (this.#lost) throw this.#lost;
    return present(this.#opened).link;
  }

  protected override headers(link: Link): CallOptions['headers'] {
    return { ...link.headers, [SESSION_HEADER]: present(this.#opened).id };
  }

  protected override lose(): boolean {
    return false;
  }
}
