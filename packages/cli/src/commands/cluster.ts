import type { Command } from 'commander';
import { print } from '../output/streams.ts';
import { clusterCommand, type TargetOptions, withAdmin } from '../target/options.ts';

interface ListOptions extends TargetOptions {
  readonly json?: boolean;
}

export function addClusterCommands(program: Command): void {
  clusterCommand(program, 'token', 'print a token with which a node can join').action((options: TargetOptions) =>
    withAdmin(options, async (admin) => print(`${await admin.createJoinToken()}\n`)),
  );
  clusterCommand(program, 'ca', "print the cluster's CA certificate").action((options: TargetOptions) =>
    withAdmin(options, async (admin) => print(`${(await admin.describeCluster()).ca.trimEnd()}\n`)),
  );
  listCommand(program, 'shard').action((options: ListOptions) =>
    withAdmin(options, async (admin) => {
      const { printListing } = await import('../output/listing.ts');
      await printListing((await admin.describeCluster()).shards, ['id', 'nodes', 'rows'], options.json);
    }),
  );
  listCommand(program, 'node').action((options: ListOptions) =>
    withAdmin(options, async (admin) => {
      const { printListing } = await import('../output/listing.ts');
      const { nodes } = await admin.describeCluster();
      await printListing(nodes, ['name', 'role', 'address', 'keeper', 'up'], options.json);
    }),
  );
}

function listCommand(program: Command, item: string): Command {
  const group = program.command(item).description(`the cluster's ${item}s`);
  return clusterCommand(group, 'list', `list the ${item}s`).option('--json', 'print an array of objects');
}
