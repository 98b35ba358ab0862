import { setTimeout as sleep } from 'node:timers/promises';
import type { Admin } from '@colonnade/client';
import { toColonnadeError } from '@colonnade/protocol';
import { escapeControls } from '../../output/escape.ts';
import type { TargetOptions } from '../../target/connect.ts';
import { withAdmin } from '../../target/options.ts';

const POLL_MS = 150;
/** What passes sooner is not worth a line. */
const QUIET_MS = 3000;
/** How long the cluster may be out of reach. */
const PATIENCE_MS = 60_000;

export interface Look {
  readonly done: boolean;
  readonly progress?: string | undefined;
}

/** Waits for work that the leader does by itself, and says what holds it up. Gives false if the login ceases to be good. */
export async function awaitSteward(
  admin: Admin,
  options: TargetOptions,
  look: (admin: Admin) => Promise<Look>,
): Promise<boolean> {
  let [seenAt, quietUntil, said] = [Date.now(), Date.now() + QUIET_MS, ''];
  for (; ; await sleep(POLL_MS)) {
    try {
      const { done, progress } = await look(admin);
      if (done) return true;
      seenAt = Date.now();
      if (!progress || progress === said || seenAt < quietUntil) continue;
      [quietUntil, said] = [seenAt + QUIET_MS, progress];
      console.error(escapeControls(`Waiting: ${progress}. It goes on if this command is stopped.`));
    } catch (error) {
      const { code } = toColonnadeError(error);
      if (code === '28P01') return logInAgain(options, look);
      if (!/^(08|53000|57P)/.test(code) || Date.now() - seenAt > PATIENCE_MS) throw error;
    }
  }
}

/** A directory's password changes with the secret, and is read from it again. */
async function logInAgain(options: TargetOptions, look: (admin: Admin) => Promise<Look>): Promise<boolean> {
  let done = false;
  await withAdmin(options, async (admin) => {
    await look(admin);
    done = await awaitSteward(admin, options, look);
  }).catch((error: unknown) => (toColonnadeError(error).code === '28P01' ? undefined : Promise.reject(error)));
  return done;
}
