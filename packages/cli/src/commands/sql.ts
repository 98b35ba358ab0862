import { type Command, Option } from 'commander';
import type { RunnerOptions } from '../sql/runner.ts';
import type { Script } from '../sql/script.ts';
import { clusterCommand, type TargetOptions, withConnection } from '../target/options.ts';

export function addSqlCommand(program: Command): void {
  // One list for both options, since they run in the order given.
  const scripts: Script[] = [];
  clusterCommand(program, 'sql', 'run SQL; with neither -c nor -f, open a shell or read standard input')
    .option('-c, --command <sql>', 'run these statements', (sql) => scripts.push({ sql }))
    .option('-f, --file <file>', 'run a script, or standard input for -', (file) => scripts.push({ file }))
    .addOption(
      new Option('--format <format>', 'how to print results')
        .choices(['table', 'csv', 'json', 'arrow'])
        .default('table'),
    )
    .option('--timing', 'report the time of each statement, as the shell does')
    .action((options: TargetOptions & RunnerOptions) =>
      withConnection(options, async (connection) => {
        const { Runner } = await import('../sql/runner.ts');
        if (scripts.length === 0 && process.stdin.isTTY) {
          const { runShell } = await import('../sql/shell.ts');
          return runShell(await Runner.open(connection, { format: options.format, timing: true }));
        }
        const { runScripts } = await import('../sql/script.ts');
        return runScripts(await Runner.open(connection, options), scripts.length > 0 ? scripts : [{ file: '-' }]);
      }),
    );
}
