import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { fileError } from '@colonnade/protocol';
import { type Command, Option } from 'commander';
import type { DestinationOptions } from '../output/destination.ts';
import type { TargetOptions } from '../target/connect.ts';
import { clusterCommand, withConnection } from '../target/options.ts';
import { FORMATS } from './sql.ts';

interface MdxOptions extends TargetOptions, DestinationOptions {
  readonly command?: string;
  readonly file?: string;
  readonly totals?: boolean;
  readonly explain?: boolean;
}

export function addMdxCommand(program: Command): void {
  clusterCommand(
    program,
    'mdx',
    'run an MDX query and print it as a pivot table; with neither -c nor -f, read standard input',
  )
    .option('-c, --command <mdx>', 'run this query')
    .addOption(new Option('-f, --file <file>', 'run the query in a file').conflicts('command'))
    .option('--totals', 'keep the rows and columns of totals')
    .option('--explain', 'run it, and print how each pass over the facts went')
    .addOption(new Option('--format <format>', 'the format of the result (default: table)').choices(FORMATS))
    .option('-o, --output <file>', 'write the result to a file, in the format of its extension')
    .action(run);
}

async function run(options: MdxOptions): Promise<void> {
  const { command, file = '-', totals = false, explain = false } = options;
  const [{ withDestination }, { StatementFailure }, { Runner }] = await Promise.all([
    import('../output/destination.ts'),
    import('../output/error.ts'),
    import('../sql/runner.ts'),
  ]);
  const read = (): Promise<string> => (file === '-' ? text(process.stdin) : readFile(file, 'utf8'));
  const mdx =
    command ?? (await read().catch((error: unknown): Promise<string> => Promise.reject(fileError(file, error))));
  await withDestination(options, (destination) =>
    withConnection(options, async (connection) => {
      const runner = await Runner.open(connection, destination, false);
      await runner.show(mdx, [], { mdx: { totals, explain } }).catch((error: unknown) => {
        throw new StatementFailure(error, { text: mdx, line: 1 });
      });
    }),
  );
}
