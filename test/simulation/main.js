import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { wholeNumber } from '../support/whole-number.js';
import { runSimulation } from './run.js';

await new Command('npm run simulate --')
  .description('Runs the log, garbage collection, repair and promotion under simulated faults, and checks the history.')
  .argument('[count]', 'how many faults', wholeNumber, 100_000)
  .argument('[seed]', 'of the first cluster; each next one has the next', wholeNumber, randomInt(1e6))
  .action(async (count, seed) => {
    const { faults, worlds, failure } = await runSimulation({ faults: count, seed });
    console.log(`${faults} faults in ${worlds} clusters, from seed ${seed}`);
    if (!failure) return;
    console.log([...failure.trace, failure.stack, `To replay it: npm run simulate -- 1 ${failure.seed}`].join('\n'));
    process.exitCode = 1;
  })
  .parseAsync();
