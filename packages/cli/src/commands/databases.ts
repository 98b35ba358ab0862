import type { Admin } from '@colonnade/client';
import type { Command } from 'commander';
import { report } from '../output/streams.ts';
import type { TargetOptions } from '../target/connect.ts';
import { clusterCommand, withAdmin } from '../target/options.ts';

type Options = TargetOptions & { readonly locale?: string; readonly clone?: string; readonly asOf?: string };

export function addDatabaseCommands(program: Command): void {
  const add = (
    name: string,
    description: string,
    run: (admin: Admin, database: string, options: Options) => Promise<string>,
  ): Command =>
    clusterCommand(program, `${name} <database>`, description).action((database: string, options: Options) =>
      withAdmin(options, async (admin) => report(await run(admin, database, options))),
    );

  add('create', 'create a database, locked', async (admin, database, { locale, clone, asOf }) => {
    await admin.createDatabase(database, { locale, clone, asOf });
    return `Created database "${database}". Only admins may enter it until "colonnade release".`;
  })
    .option('--locale <name>', 'how its text sorts and changes case, such as en_US; the default is C.UTF-8')
    .option('--clone <source>', 'start with the tables of another database, which copies no rows')
    .option('--as-of <time>', 'with --clone: as that database was at this moment');
  add('release', 'open a database to its users', async (admin, database) => {
    await admin.releaseDatabase(database);
    return `Released database "${database}".`;
  });
  add('lock', 'close a database to all but admins', async (admin, database) => {
    await admin.lockDatabase(database);
    return `Locked database "${database}".`;
  });
  add('destroy', 'delete a locked database and all that is in it', async (admin, database) => {
    await admin.destroyDatabase(database);
    return `Destroyed database "${database}".`;
  }).requiredOption('--yes', 'confirm that its tables are to be lost once its history has passed');
}
