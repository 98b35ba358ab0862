import { setTimeout as sleep } from 'node:timers/promises';
import type { node } from '@colonnade/protocol';
import { coalesce } from '../coalesce.ts';

const GATHER_MS = 100;

/** The leader's view of one follower. It has one request out at a time. */
export class FollowerLink {
  /** The version up to which its copy is known to be the leader's. */
  matched: number | undefined;
  /** Where the next request starts, if that is known. */
  position: node.LogPosition | undefined;
  /** Brings its copy up to date, with at least one request made after the call. */
  readonly push: () => Promise<void>;
  answeredAt = 0;
  /** Its copy has commits that the leader's lacks. */
  diverged = false;
  /** The request that is out, or else the last one. */
  request: Promise<unknown> = Promise.resolve();
  #soon: Promise<void> | undefined;

  /** `send` makes one request, and gives true if there is nothing more to send. */
  constructor(send: (link: FollowerLink) => Promise<boolean>) {
    this.push = coalesce(async () => {
      for (let done = false; !done; ) {
        const request = send(this);
        this.request = request;
        done = await request;
      }
      this.answeredAt = performance.now();
    });
  }

  /** As `push`, in one request with all that follows within a moment. */
  pushSoon(): Promise<void> {
    this.#soon ??= sleep(GATHER_MS).then(() => {
      this.#soon = undefined;
      return this.push();
    });
    return this.#soon;
  }

  record({ matched, wants }: node.AppendReply): void {
    this.matched = matched;
    this.position = matched === undefined ? wants : { version: matched, checkpointPart: 0 };
  }
}
