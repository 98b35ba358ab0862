import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { wholeNumber } from '../../support/whole-number.js';

new Command('npm run faults --')
  .description('Moves money in a cluster under kills, pauses, partitions and faulty disks, and checks the history.')
  .argument('[count]', 'how many faults', wholeNumber, 200)
  .argument('[seed]', 'chooses the faults and the transfers', wholeNumber, randomInt(1e6))
  .option('--embedded', 'the embedded commit log and promote, instead of etcd')
  .option('--failover', 'the etcd that the nodes run, with moves of the log and rotations')
  .option('--losses', 'as --failover, but only lose machines, and time how soon work resumes')
  .action((count, seed, { embedded, failover, losses }) => {
    // With CI=true, the want of etcd or of root is a failure and not a skipped suite.
    const env = { ...process.env, CI: 'true', COLONNADE_FAULTS: JSON.stringify({ count, seed, losses }) };
    const mode = failover || losses ? 'failover' : embedded ? 'embedded' : 'etcd';
    const args = ['run', 'test/faults/seeded/faults.test.ts', '-t', mode];
    process.exitCode = spawnSync('vitest', args, { env, stdio: 'inherit' }).status ?? 1;
  })
  .parse();
