import type { FileFormat, LoadOptions } from '@colonnade/sources';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { TargetOptions } from '../target/connect.ts';
import { clusterCommand, withConnection } from '../target/options.ts';
import { leaveGrammarUnoptimized, tuneEngine } from '../tune-engine.ts';

const FORMATS: readonly FileFormat[] = ['csv', 'tsv', 'json', 'parquet', 'arrow', 'lines', 'syslog'];

export function addLoadCommand(program: Command): void {
  const description =
    'load CSV, TSV, JSON lines, Parquet, Arrow or logs, from files or folders, all or nothing; - is standard input';
  clusterCommand(program, 'load <table> <files...>', description)
    .option('--create', 'create the table, with the columns of the files')
    .option('--shard <keys>', 'with --create: the columns to shard by, or "all" for a copy on every node')
    .option('--id <key>', 'load at most once under this key, however often the command is run', parseKey)
    .addOption(new Option('--replace-where <condition>', 'first delete the rows that satisfy this').conflicts('create'))
    .addOption(
      new Option('--upsert', 'replace the rows that have the same primary key').conflicts(['create', 'replaceWhere']),
    )
    .option('--rejects <file>', 'write bad rows here, and load the others')
    .option('--skip-extra-columns', 'leave out columns that the table does not have')
    .option('--round', 'round numbers even to a scale that --create may have chosen')
    .addOption(new Option('--format <format>', 'the format, if the files do not show it').choices(FORMATS))
    .optionsGroup('For text of any format:')
    .option('--encoding <name>', 'the encoding if it is not UTF-8, such as windows-1252')
    .optionsGroup('For CSV, TSV and JSON:')
    .option('--null <text>', 'what stands for NULL, besides an empty field')
    .option(
      '--date-format <format>',
      'how to read 01/02/2024: DMY, MDY or YMD, or a pattern such as DD/MM/YYYY',
      parseDateOrder,
    )
    .addOption(new Option('--decimal-mark <mark>', 'how to read 1.234 and 1,234').choices(['point', 'comma']))
    .optionsGroup('For CSV and TSV:')
    .option('--delimiter <character>', 'what separates fields, if it is not , ; | or a tab', parseDelimiter)
    .option('--quote <character>', 'what quotes a value, if not ", or none', parseQuote)
    .option('--escape <character>', 'what goes before a quote within a value, if not another quote', parseMark)
    .option('--footer <count>', 'leave out this many rows at the end, such as totals', parseCount)
    .option('--header-line <number>', 'the line that names the columns; those above it are skipped', parseLine)
    .addOption(
      new Option('--no-header', "every line is a row, with the table's columns in order").conflicts('headerLine'),
    )
    .option('--keep-empty-rows', 'load a row of empty fields as NULLs, and an empty one of --format lines')
    .optionsGroup('For syslog:')
    .option('--year <year>', 'the year of a time that has none, if not the latest that is past', parseYear)
    .option('--time-zone <name>', 'the zone of a time that has none, if not UTC')
    .action((table: string, files: string[], options: TargetOptions & LoadOptions) =>
      withConnection(options, async ({ db }) => {
        leaveGrammarUnoptimized();
        const { load } = await import('../load/load.ts');
        tuneEngine();
        await load(db, table, files, options);
      }),
    );
}

/** An unset variable in a script would otherwise make every load the same one. */
function parseKey(text: string): string {
  if (text !== '') return text;
  throw new InvalidArgumentError('It must not be empty.');
}

/** Of a pattern only the order matters, since every separator is understood. */
function parseDateOrder(text: string): LoadOptions['dateFormat'] {
  const order = [...new Set(text.toLowerCase().replaceAll('%b', 'm').match(/[dmy]/g))].join('');
  if (order === 'dmy' || order === 'mdy' || order === 'ymd') return order;
  throw new InvalidArgumentError('It must be DMY, MDY or YMD, or a pattern in one of those orders.');
}

function parseDelimiter(text: string): string {
  if (text === '\\t' || text === 'tab') return '\t';
  if (Buffer.byteLength(text) === 1 && !'"\r\n'.includes(text)) return text;
  throw new InvalidArgumentError('It must be one ASCII character, and not a quote or a line break.');
}

function parseQuote(text: string): string {
  return text === 'none' ? '' : parseMark(text);
}

function parseMark(text: string): string {
  if (/^["'`\\~^]$/.test(text)) return text;
  throw new InvalidArgumentError('It must be one of " \' ` \\ ~ ^');
}

function parseCount(text: string): number {
  if (/^\d{1,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 9999.');
}

function parseYear(text: string): number {
  if (/^[1-9]\d{3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must have four digits.');
}

function parseLine(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number from 1.');
}
