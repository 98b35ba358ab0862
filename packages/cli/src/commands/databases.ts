import type { Admin } from '@colonnade/client';
import type { Command } from 'commander';
import { report } from '../output/streams.ts';
import type { TargetOptions } from '../target/connect.ts';
import { clusterCommand, withAdmin } from '../target/options.ts';

export function addDatabaseCommands(program: Command): void {
  const add = (name: string, description: string, run: (admin: Admin, database: string) => Promise<string>): Command =>
    clusterCommand(program, `${name} <database>`, description).action((database: string, options: TargetOptions) =>
      withAdmin(options, async (admin) => report(await run(admin, database))),
    );

  add('create', 'create a database, locked', async (admin, database) => {
    await admin.createDatabase(database);
    return `Created database "${database}". Only admins may enter it until "colonnade release".`;
  });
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
  }).requiredOption('--yes', 'confirm that its tables are to be lost for good');
}
