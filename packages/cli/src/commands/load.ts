import { type Command, InvalidArgumentError, Option } from 'commander';
import type { LoadOptions } from '../load/options.ts';
import { clusterCommand, type TargetOptions, withConnection } from '../target/options.ts';

export function addLoadCommand(program: Command): void {
  clusterCommand(
    program,
    'load <table> <files...>',
    'load CSV, TSV or Parquet files, all or nothing; - is standard input',
  )
    .option('--create', 'create the table, with the columns of the files')
    .option('--shard <keys>', 'with --create: the columns to shard by, or "all" for a copy on every node')
    .option('--skip-extra-columns', 'leave out columns that the table does not have')
    .optionsGroup('For CSV and TSV:')
    .option('--delimiter <character>', 'what separates fields, if it is not , ; | or a tab', parseDelimiter)
    .option('--header-line <number>', 'the line that names the columns; those above it are skipped', parseLine)
    .option('--encoding <name>', 'the encoding if it is not UTF-8, such as windows-1252')
    .option('--null <text>', 'what stands for NULL, besides an empty field')
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']))
    .addOption(new Option('--decimal-mark <mark>', 'how to read 1.234 and 1,234').choices(['point', 'comma']))
    .option('--keep-empty-rows', 'load a row of empty fields as NULLs')
    .action((table: string, files: string[], options: TargetOptions & LoadOptions) =>
      withConnection(options, async ({ db }) => {
        const { load } = await import('../load/load.ts');
        await load(db, table, files, options);
      }),
    );
}

function parseDelimiter(text: string): string {
  if (text === '\\t' || text === 'tab') return '\t';
  if (Buffer.byteLength(text) === 1 && !'"\r\n'.includes(text)) return text;
  throw new InvalidArgumentError('It must be one ASCII character, and not a quote or a line break.');
}

function parseLine(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number from 1.');
}
