import type { node } from '@colonnade/protocol';
import { coalesce } from '../coalesce.ts';

/** A follower that takes longer over a batch may hang, so the others are sent it too. */
const PROMPT_MS = 100;

/** The leader's view of one follower. It has one request out at a time. */
export class FollowerLink {
  /** The version up to which its copy is known to be the leader's. */
  matched: number | undefined;
  /** Where the next request starts, if that is known. */
  position: node.LogPosition | undefined;
  /** Brings its copy as far as the log was at the call, with at least one request made after it. */
  readonly push: () => Promise<void>;
  /** Its last request failed. */
  failing = false;
  /** Its copy has commits that the leader's lacks. */
  diverged = false;
  /** The request that is out, or else the last one. */
  request: Promise<unknown> = Promise.resolve();

  /** `send` makes one request, and gives false if its answer is out of date. `end` is the last version that there is to send. */
  constructor(send: (link: FollowerLink) => Promise<boolean>, end: () => number) {
    this.push = coalesce(async () => {
      // Under steady commits the end keeps moving, and to chase it would take a request for each.
      const goal = end();
      for (let done = false; !done; ) {
        const request = send(this);
        this.request = request;
        done = (await request) && this.has(Math.min(goal, end()));
      }
    });
  }

  has(version: number): boolean {
    return this.matched !== undefined && this.matched >= version;
  }

  record({ matched, wants }: node.AppendReply): void {
    this.matched = matched;
    this.position = matched === undefined ? wants : { version: matched, checkpointPart: 0 };
  }
}

/** Gives false as soon as the push has failed, or is late. */
export function isPrompt(push: Promise<void>): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (answered: boolean): void => {
      clearTimeout(timer);
      resolve(answered);
    };
    const timer = setTimeout(() => end(false), PROMPT_MS);
    push.then(
      () => end(true),
      () => end(false),
    );
  });
}

/** Resolves when so many followers have a version, or else all that answer. */
export async function pushToEnough(links: readonly FollowerLink[], version: number, count: number): Promise<void> {
  const untried = new Set(links);
  for (;;) {
    const lacking = count - links.filter((link) => link.has(version)).length;
    const next = [...untried].filter((link) => !link.has(version) && !link.failing).slice(0, Math.max(0, lacking));
    if (next.length === 0) return;
    for (const link of next) untried.delete(link);
    await Promise.allSettled(next.map((link) => link.push()));
  }
}
