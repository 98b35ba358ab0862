// npm run fuzz -- [COUNT] [SEED] [FAILURES]: compares COUNT random queries with PostgreSQL, or stops after FAILURES.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const [count = 5000, seed = randomInt(1e9), maxFailures = 1] = process.argv.slice(2).map(Number);
if (![count, seed, maxFailures].every((number) => Number.isSafeInteger(number) && number >= 0)) {
  console.error('usage: npm run fuzz -- [COUNT] [SEED] [FAILURES]');
  process.exit(2);
}
// With CI=true, a missing PostgreSQL is a failure and not a skipped suite.
const env = { ...process.env, CI: 'true', COLONNADE_FUZZ: JSON.stringify({ count, seed, maxFailures }) };
process.exit(spawnSync('vitest', ['run', 'test/fuzz/fuzz.test.ts'], { env, stdio: 'inherit' }).status ?? 1);
