import type { Command } from 'commander';

/** By a command's words. One that only groups others shows the first example of each. */
const EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  '': ['local up cluster', 'load sales sales.csv --create', "sql -c 'SELECT count(*) FROM sales'", 'load --help'],
  init: [
    'init node',
    'init node --listen 0.0.0.0 --failover',
    'init node --listen 0.0.0.0 --etcd http://etcd1:2379,http://etcd2:2379,http://etcd3:2379',
  ],
  join: [
    'join node --listen 0.0.0.0 --token "$TOKEN"',
    'join node --listen 0.0.0.0 --token "$TOKEN" --role coordinator',
  ],
  start: ['start node', 'start node --foreground'],
  stop: ['stop node', 'stop node --now'],
  reload: ['reload node'],
  status: ['status node', 'status -h db.example.com'],
  get: ['get all node', 'get memory node'],
  set: ['set memory=16GB threads=8 node', 'set memory= node'],
  fork: ['fork copy', 'fork node --name staging --port 51000'],
  promote: ['promote node', 'promote node --lost node1'],
  'set-etcd': ['set-etcd node --etcd https://etcd1:2379,https://etcd2:2379 --etcd-ca ca.pem'],
  'local up': ['local up cluster', 'local up cluster --nodes 3 --copies 2 --port 0 --json'],
  'local down': ['local down cluster'],
  sql: [
    'sql -h db.example.com -u ann',
    "sql -c 'SELECT * FROM sales' -o sales.parquet",
    'sql -f report.sql --format csv',
  ],
  mdx: ["mdx -c 'SELECT [Measures].[amount.SUM] ON COLUMNS FROM [sales]'", 'mdx -f report.mdx --totals --format csv'],
  load: [
    'load sales 2024.csv 2025.csv',
    'load sales sales.parquet --create --shard customer_id',
    `load sales may.csv --replace-where "month = 5" --rejects bad-rows.csv`,
  ],
  create: ['create shop'],
  release: ['release shop'],
  lock: ['lock shop'],
  destroy: ['destroy shop --yes'],
  'add-table': ['add-table sales sales_east'],
  'drop-table': ['drop-table sales sales_east'],
  token: ['token --dir node'],
  ca: ['ca --dir node > ca.pem'],
  'shard list': ['shard list', 'shard list --json'],
  'shard add': ['shard add', 'shard add --shards 1 --nodes 2 --on node4,node5'],
  'shard copies': ['shard copies 3'],
  'shard rebalance': ['shard rebalance', 'shard rebalance --no-wait'],
  'node list': ['node list', 'node list --json'],
  'node replace': ['node replace node2 spare1'],
  'node remove': ['node remove node3', 'node remove node3 --lost'],
  'job list': ['job list'],
  'job wait': ['job wait 7'],
  'job cancel': ['job cancel 7'],
  'failover on': ['failover on', 'failover on --etcd https://etcd1:2379,https://etcd2:2379 --etcd-ca ca.pem'],
  'failover off': ['failover off'],
  'failover status': ['failover status', 'failover status --json'],
  'rotate secret': ['rotate secret'],
  'rotate ca': ['rotate ca', 'rotate ca --prepare'],
  check: ['check', 'check --repair'],
  backup: ['backup /mnt/backups/shop', 'backup /mnt/backups/shop --keep 14 --key-file passphrase.txt'],
  backups: ['backups /mnt/backups/shop --verify'],
  restore: ['restore /mnt/backups/shop', 'restore /mnt/backups/shop --backup 12 --table orders --into recovered'],
  version: ['version'],
  completion: [
    'completion bash >> ~/.bashrc',
    'completion zsh >> ~/.zshrc',
    'completion fish > ~/.config/fish/completions/colonnade.fish',
  ],
};

export function addExamples(command: Command, words: readonly string[] = []): void {
  const examplesOf = (...path: string[]): readonly string[] | undefined => EXAMPLES[path.join(' ')];
  const examples =
    examplesOf(...words) ?? command.commands.flatMap((sub) => examplesOf(...words, sub.name())?.[0] ?? []);
  if (examples.length > 0)
    command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  colonnade ${example}`).join('\n')}`);
  for (const sub of command.commands) addExamples(sub, [...words, sub.name()]);
}
