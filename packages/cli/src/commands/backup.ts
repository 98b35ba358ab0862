import { type Command, Option } from 'commander';
import type { RestoreOptions } from '../backup/restore.ts';
import type { BackupOptions } from '../backup/take.ts';
import type { TargetOptions } from '../target/connect.ts';
import { clusterCommand, withAdmin } from '../target/options.ts';
import { positiveNumber } from './numbers.ts';

const keyFile = (): Option =>
  new Option('--key-file <file>', 'a key or passphrase for stored logins (default: ~/.config/colonnade/backup.key)');

export function addBackupCommands(program: Command): void {
  clusterCommand(program, 'backup <dest>', 'add a backup of the whole cluster to a folder on this machine, or to s3://')
    .addOption(keyFile())
    .option('--keep <n>', 'afterwards, remove all but the latest so many', positiveNumber)
    .action((dest: string, options: TargetOptions & BackupOptions) =>
      withAdmin(options, async (admin) => (await import('../backup/take.ts')).takeBackup(admin, dest, options)),
    );
  program
    .command('backups <dest>')
    .description('list the backups in a folder')
    .option('--verify', 'read them through, and check every checksum', false)
    .option('--json', 'print an array of objects', false)
    .action(async (dest, options) => (await import('../backup/list.ts')).listBackups(dest, options));
  clusterCommand(program, 'restore <dest>', 'load a backup into a running cluster, all or nothing')
    .option('--backup <number>', 'which one (default: the latest)', positiveNumber)
    .option('--to <time>', 'as the cluster was at a moment between two backups')
    .option('--table <table>', 'only this table, with those that it is made of')
    .option('--into <schema>', "with --table: a schema other than the table's own")
    .addOption(keyFile())
    .option('--without-logins', 'leave the passwords of stored logins empty', false)
    .action((dest: string, options: TargetOptions & RestoreOptions) =>
      withAdmin(options, async (admin) => (await import('../backup/restore.ts')).restore(admin, dest, options)),
    );
}
