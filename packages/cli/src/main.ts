#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };

// `-h` is the host, as in psql.
const program = new Command('colonnade')
  .description(manifest.description)
  .version(manifest.version)
  .helpOption('--help', 'show help')
  .showHelpAfterError('(add --help for usage)');

// Whoever reads the results, such as `head`, has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : fail(error)));

async function fail(error: unknown): Promise<never> {
  const { describeError } = await import('./output/error.ts');
  process.stderr.write(describeError(error));
  process.exit(1);
}

await program.parseAsync().catch(fail);
