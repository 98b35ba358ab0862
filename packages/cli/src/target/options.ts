import type { Admin, ConnectOptions } from '@colonnade/client';
import { type Command, Option } from 'commander';
import type { Connection, TargetOptions } from './connect.ts';

/** Adds a command that talks to a cluster. */
export function clusterCommand(parent: Command, usage: string, description: string): Command {
  const url = new Option('--url <url>', 'colonnade://user:password@host:port/database (or COLONNADE_URL)');
  const dir = new Option('--dir <dir>', "a node's directory, which is login enough for the admin");
  return parent
    .command(usage)
    .description(description)
    .addOption(url.conflicts(['dir', 'host', 'port']))
    .addOption(dir.conflicts(['host', 'port']))
    .option('-h, --host <host>', 'the host to connect to')
    .option('-p, --port <port>', 'its port')
    .option('-u, --user <name>', 'the user, whose password is COLONNADE_PASSWORD or is asked for')
    .option('-d, --database <name>', 'the database');
}

export async function withConnection(
  options: TargetOptions,
  work: (connection: Connection) => Promise<void>,
  overrides: ConnectOptions = {},
): Promise<void> {
  const { connectTo } = await import('./connect.ts');
  const connection = await connectTo(options, overrides);
  try {
    await work(connection);
  } finally {
    await connection.db.close();
  }
}

/** Enters no database, so it works whichever of them exist. */
export function withAdmin(options: TargetOptions, work: (admin: Admin) => Promise<void>): Promise<void> {
  return withConnection(options, ({ db }) => work(db.admin), { database: null });
}
