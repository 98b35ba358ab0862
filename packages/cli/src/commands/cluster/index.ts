import type { Admin, JobDescription } from '@colonnade/client';
import type { Command } from 'commander';
import { print } from '../../output/streams.ts';
import type { TargetOptions } from '../../target/connect.ts';
import { clusterCommand, withAdmin } from '../../target/options.ts';
import { withEtcdFlags } from '../etcd-flags.ts';
import { positiveNumber } from '../numbers.ts';

type Item = Readonly<Record<string, string | number | boolean | readonly string[]>>;

export function addClusterCommands(program: Command): void {
  clusterCommand(program, 'token', 'print a token with which a node can join').action((options: TargetOptions) =>
    withAdmin(options, async (admin) => print(`${await admin.createJoinToken()}\n`)),
  );
  clusterCommand(program, 'ca', "print the cluster's CA certificate").action((options: TargetOptions) =>
    withAdmin(options, async (admin) => print(`${(await admin.describeCluster()).ca.trimEnd()}\n`)),
  );
  addShardCommands(program.command('shard').description('list, add and spread shards'));
  addNodeCommands(program.command('node').description('list, replace and remove nodes'));
  addJobCommands(program.command('job').description('list, follow and cancel jobs'));
  addFailoverCommands(
    program.command('failover').description('choose whether the cluster outlives its leader by itself'),
  );
  addRotateCommands(program.command('rotate').description("replace the cluster's secret or CA, while it serves"));
  clusterCommand(program, 'check', 'verify every copy of every segment')
    .option('--repair', 'replace a damaged or missing copy by a sound one', false)
    .option('--discard-lost', 'take the rows that have no sound copy out of their tables', false)
    .action((options) => withAdmin(options, async (admin) => (await import('./check.ts')).check(admin, options)));
}

function addShardCommands(shard: Command): void {
  listCommand(shard, 'shard', ['id', 'nodes', 'rows'], async (admin) => (await admin.describeCluster()).shards);
  jobCommand(shard, 'add', 'make new shards, and copy the mirror tables to them')
    .option('--shards <n>', 'how many', positiveNumber, 1)
    .option('--nodes <n>', "the copies of each (default: the cluster's number)", positiveNumber)
    .option('--on <nodes>', 'the nodes to choose from, by name or address, with commas', (list) =>
      list.split(/\s*,\s*/),
    )
    .action(({ shards, nodes, on, ...options }) => runJob(options, (admin) => admin.addShards({ shards, nodes, on })));
  jobCommand(shard, 'copies', 'keep this many copies of every shard')
    .argument('<n>', 'at most one for each data node', positiveNumber)
    .action((copies, options) => runJob(options, (admin) => admin.setCopies(copies)));
  jobCommand(shard, 'rebalance', 'spread every table over all the shards, and the copies over all the nodes').action(
    (options) => runJob(options, (admin) => admin.rebalance()),
  );
}

function addNodeCommands(node: Command): void {
  const keys = ['name', 'role', 'address', 'keeper', 'up', 'status'];
  listCommand(node, 'node', keys, async (admin) => (await admin.describeCluster()).nodes);
  jobCommand(node, 'replace', "rebuild a node's copies on a spare, and remove it")
    .argument('<old>', 'the node, dead or alive')
    .argument('<new>', 'the spare')
    .action((old, spare, options) => runJob(options, (admin) => admin.replaceNode(old, spare)));
  jobCommand(node, 'remove', "move a node's copies to the others, and remove it")
    .argument('<node>', "the node's name")
    .option('--lost', 'it is gone for good, even if it has the last copy of some rows', false)
    .action((name, options) => runJob(options, (admin) => admin.removeNode(name, { lost: options.lost })));
}

function addJobCommands(job: Command): void {
  listCommand(job, 'job', ['id', 'kind', 'subject', 'status', 'progress', 'message'], async (admin) => {
    const { percentOf } = await import('./follow-job.ts');
    return (await admin.listJobs()).map((found) => ({ ...found, progress: `${percentOf(found)}%` }));
  });
  clusterCommand(job, 'wait', 'show the progress of a job until it ends')
    .argument('<id>', "the job's id", positiveNumber)
    .action((id, options) => runJob({ ...options, wait: true }, (admin) => admin.describeJob(id)));
  clusterCommand(job, 'cancel', 'stop a job')
    .argument('<id>', "the job's id", positiveNumber)
    .action((id, options) =>
      withAdmin(options, async (admin) =>
        console.error(`Job ${id} is cancelled: ${(await admin.cancelJob(id)).message}.`),
      ),
    );
}

function addFailoverCommands(failover: Command): void {
  withEtcdFlags(
    stewardCommand(failover, 'on', 'move the commit log to an etcd that the data nodes run, or to yours'),
  ).action(async (options) => (await import('./failover.ts')).setFailover(true, options));
  stewardCommand(failover, 'off', 'move the commit log to a file on each data node').action(async (options) =>
    (await import('./failover.ts')).setFailover(false, options),
  );
  clusterCommand(failover, 'status', "say where the commit log is, and how etcd's members are")
    .option('--json', 'print an object', false)
    .action(async (options) => (await import('./failover.ts')).showFailover(options));
}

function addRotateCommands(rotate: Command): void {
  stewardCommand(rotate, 'secret', 'replace the secret, and encrypt anew what is stored under it').action(
    async (options) => (await import('./rotate.ts')).rotate('secret', options),
  );
  stewardCommand(rotate, 'ca', 'replace the CA, and the certificates of the nodes and their etcd')
    .option('--prepare', 'stop before the new CA is used, so that clients can be given it first', false)
    .action(async (options) => (await import('./rotate.ts')).rotate('ca', options));
}

function stewardCommand(group: Command, name: string, description: string): Command {
  return clusterCommand(group, name, description).option('--no-wait', 'return at once, and leave it to the leader');
}

function listCommand(group: Command, item: string, keys: string[], list: (admin: Admin) => Promise<object[]>): void {
  clusterCommand(group, 'list', `list the ${item}s`)
    .option('--json', 'print an array of objects')
    .action((options) =>
      withAdmin(options, async (admin) => {
        const { printListing } = await import('../../output/listing.ts');
        await printListing((await list(admin)) as Item[], keys, options.json);
      }),
    );
}

function jobCommand(group: Command, name: string, description: string): Command {
  return clusterCommand(group, name, description).option('--no-wait', "print the job's id, and leave it running");
}

function runJob(
  options: TargetOptions & { wait: boolean },
  start: (admin: Admin) => Promise<JobDescription>,
): Promise<void> {
  return withAdmin(options, async (admin) => {
    const job = await start(admin);
    await (options.wait ? (await import('./follow-job.ts')).followJob(admin, job) : print(`${job.id}\n`));
  });
}
