import { type Command, Option } from 'commander';
import { clusterCommand } from '../../target/options.ts';
import { withEtcdFlags } from '../etcd-flags.ts';
import { positiveNumber, wholeNumber } from '../numbers.ts';

const FAILOVER = 'have the data nodes run etcd, so that the cluster outlives its leader; it takes three';
const DIRECTORY = "the node's directory";

function withNodeFlags(command: Command): Command {
  return command
    .argument('<dir>', 'a new or empty directory')
    .option('--port <port>', 'the port to serve; HTTP takes the next one (default: 50000)')
    .option('--listen <address>', 'the address to listen on; any but loopback uses TLS (default: 127.0.0.1)')
    .option('--advertise <host>', 'how other machines reach this one (default: from --listen)')
    .option('--name <name>', "the node's name");
}

export function addDaemonCommands(program: Command): void {
  withEtcdFlags(withNodeFlags(program.command('init').description('make the first node of a new cluster')))
    .option('--failover', FAILOVER, false)
    .option('--admin <name>', "the admin's name", 'admin')
    .option('--admin-password-file <file>', "a file with the admin's password (default: generate one)")
    .option('--copies <n>', 'copies of each shard, as far as there are data nodes', positiveNumber, 2)
    .action(async (dir, flags) => (await import('./make-node.ts')).init(dir, flags));
  withNodeFlags(program.command('join').description('make a node of an existing cluster'))
    .requiredOption('--token <token>', 'from colonnade token')
    .addOption(
      new Option('--role <role>', 'what the node does').choices(['data', 'coordinator', 'both']).default('both'),
    )
    .option('--spare', 'join without becoming a shard', false)
    .action(async (dir, flags) => (await import('./make-node.ts')).join(dir, flags));
  program
    .command('start')
    .description('start a node, and return once it serves')
    .argument('<dir>', DIRECTORY)
    .option('--foreground', 'stay in this process, and log to stdout', false)
    .action(async (dir, flags) => (await import('./start-stop.ts')).start(dir, flags));
  program
    .command('stop')
    .description('stop a node, once its running work has finished')
    .argument('<dir>', DIRECTORY)
    .option('--now', 'do not wait for that', false)
    .action(async (dir, flags) => (await import('./start-stop.ts')).stop(dir, flags));
  program
    .command('reload')
    .description("renew a running node's certificates, and apply the settings that need no restart")
    .argument('<dir>', DIRECTORY)
    .action(async (dir) => (await import('./start-stop.ts')).reload(dir));
  clusterCommand(program, 'status [dir]', 'say whether a node is running, and how its cluster is').action(
    async (dir, options) => (await import('./status.ts')).status(dir, options),
  );
  program
    .command('get')
    .description("show a node's settings")
    .argument('<key>', 'a setting, or all')
    .argument('<dir>', DIRECTORY)
    .action(async (key, dir) => (await import('./settings.ts')).get(key, dir));
  program
    .command('set')
    .description("change a node's settings, from its next start or reload")
    .usage('KEY=VALUE... DIR')
    .argument('<arguments...>', 'each KEY=VALUE, then the directory; an empty value restores the default')
    .action(async (words) => (await import('./settings.ts')).set(words));
  program
    .command('fork')
    .description('make a stopped copy of a cluster a cluster of its own')
    .argument('<dir>', "the copy of a local cluster's directory, or of one node's")
    .option('--name <name>', 'any word, the same for the copy of each node of one cluster')
    .option('--port <port>', 'the port to serve from now on (default: free ones for a local cluster)', wholeNumber)
    .action(async (dir, flags) => (await import('./fork.ts')).fork(dir, flags));
  addLogCommands(program);
  addLocalCommands(program.command('local').description('a whole cluster on this machine'));
}

function addLogCommands(program: Command): void {
  program
    .command('promote')
    .description('make a data node the leader of the embedded commit log')
    .argument('<dir>', DIRECTORY)
    .option('--lost <nodes>', 'nodes that have stopped for good, as NODE,NODE,…')
    .option('--accept-loss', 'go on from a log or a member of etcd that may lack the last commits', false)
    .action(async (dir, flags) => (await import('./promote.ts')).promote(dir, flags));
  withEtcdFlags(program.command('set-etcd'))
    .description('change how a node reaches etcd, from its next start')
    .argument('<dir>', DIRECTORY)
    .action(async (dir, flags) => (await import('./etcd.ts')).setEtcd(dir, flags));
}

function addLocalCommands(local: Command): void {
  withEtcdFlags(local.command('up'))
    .description('make, or start again, data nodes and a coordinator on loopback')
    .argument('<dir>', "the cluster's directory")
    .option('--failover', FAILOVER, false)
    .option('--nodes <n>', 'data nodes (default: 2, or 3 with --failover)', wholeNumber)
    .option('--spares <n>', 'spare nodes (default: 0)', wholeNumber)
    .option('--copies <n>', 'copies of each shard (default: 1, or 2 with --failover)', positiveNumber)
    .option('--port <port>', "the coordinator's port, with the others after it; 0 picks free ones", wholeNumber, 50000)
    .option('--json', 'describe the cluster as JSON', false)
    .action(async (dir, flags) => (await import('./local.ts')).up(dir, flags));
  local
    .command('down')
    .description('stop the nodes, and keep their data')
    .argument('<dir>', "the cluster's directory")
    .action(async (dir) => (await import('./local.ts')).down(dir));
}
