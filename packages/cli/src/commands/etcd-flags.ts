import type { Command } from 'commander';

export function withEtcdFlags(command: Command): Command {
  return command
    .option('--etcd <urls>', 'keep the commit log in this etcd, given as URL,URL,…')
    .option('--etcd-ca <file>', "the CA of etcd's certificates (default: those that Node trusts)")
    .option('--etcd-cert <file>', 'a client certificate to show etcd')
    .option('--etcd-key <file>', 'the key of that certificate')
    .option('--etcd-user <name>', 'a user of etcd')
    .option('--etcd-password-file <file>', "a file with that user's password");
}
