import { type Command, Option } from 'commander';
import type { Destination, DestinationOptions } from '../output/destination.ts';
import type { FormatName } from '../output/format.ts';
import type { Script } from '../sql/script.ts';
import type { Connection, TargetOptions } from '../target/connect.ts';
import { clusterCommand, withConnection } from '../target/options.ts';

export const FORMATS: readonly FormatName[] = ['table', 'csv', 'json', 'arrow', 'parquet'];

interface SqlOptions extends TargetOptions, DestinationOptions {
  readonly timing?: boolean;
}

export function addSqlCommand(program: Command): void {
  // One list for both options, since they run in the order given.
  const scripts: Script[] = [];
  clusterCommand(program, 'sql', 'run SQL; with neither -c nor -f, open a shell or read standard input')
    .option('-c, --command <sql>', 'run these statements', (sql) => scripts.push({ sql }))
    .option('-f, --file <file>', 'run a script, or standard input for -', (file) => scripts.push({ file }))
    .addOption(new Option('--format <format>', 'the format of results (default: table)').choices(FORMATS))
    .option('-o, --output <file>', 'write the result to a file, in the format of its extension')
    .option('--timing', 'report the time of each statement, as the shell does')
    .action(async (options: SqlOptions) => {
      const { withDestination } = await import('../output/destination.ts');
      await withDestination(options, (destination) =>
        withConnection(options, (connection) => run(connection, destination, scripts, options)),
      );
    });
}

async function run(
  connection: Connection,
  destination: Destination,
  scripts: readonly Script[],
  { timing = false }: SqlOptions,
): Promise<void> {
  const interactive = scripts.length === 0 && process.stdin.isTTY;
  const { Runner } = await import('../sql/runner.ts');
  const runner = await Runner.open(connection, destination, timing || interactive);
  if (interactive) await (await import('../sql/shell.ts')).runShell(runner);
  else await (await import('../sql/script.ts')).runScripts(runner, scripts.length > 0 ? scripts : [{ file: '-' }]);
}
