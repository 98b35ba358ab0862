import type { TargetOptions } from '../../target/connect.ts';
import { withAdmin } from '../../target/options.ts';
import { awaitSteward } from './await-steward.ts';

const OUTCOMES = {
  secret: 'The cluster has a new secret. Join tokens, and passwords that were derived from a directory, are void.',
  ca: 'The cluster has a new CA. Give it to the clients that check certificates against a file: colonnade ca',
  prepared:
    'The nodes accept a new CA, and still use the old one. Give clients both (colonnade ca), and then run: colonnade rotate ca',
  lockedOut:
    'This login was derived from the old secret, and is void. The rotation finishes by itself: see colonnade status',
};

export function rotate(
  of: 'secret' | 'ca',
  options: TargetOptions & { wait: boolean; prepare?: boolean },
): Promise<void> {
  const { prepare = false } = options;
  return withAdmin(options, async (admin) => {
    const started = await admin.startRotation(of, { prepare });
    if (!options.wait) return;
    let isPrepared = false;
    const seen = await awaitSteward(admin, options, async (asked) => {
      const { serial, phase, progress } = await asked.describeRotation();
      isPrepared = prepare && phase === 'prepared';
      return { done: serial > started.serial || phase === 'done' || isPrepared, progress };
    });
    console.error(OUTCOMES[seen ? (isPrepared ? 'prepared' : of) : 'lockedOut']);
  });
}
