import { ColonnadeError } from '@colonnade/protocol';
import { print, report } from '../output/streams.ts';
import { COLUMNS, findTable, TABLES } from './find-table.ts';
import type { Runner } from './runner.ts';

const HELP = `End a statement with a semicolon. Ctrl-C cancels it, or clears what you have typed.
  \\d         list tables and views
  \\d NAME    list the columns of one
  \\dt        list tables
  \\dn        list schemas
  \\l         list databases
  \\timing    turn timing on or off
  \\?         show this help
  \\q         leave, as do quit and Ctrl-D
`;

const tablesWhere = (condition: string): string =>
  `SELECT s.name AS schema, t.name, lower(k.table_type_name) AS type FROM ${TABLES} WHERE ${condition} ORDER BY 1, 2`;

const LISTINGS = new Map([
  ['\\d', tablesWhere('NOT t.system')],
  ['\\dt', tablesWhere(`NOT t.system AND lower(k.table_type_name) <> 'view'`)],
  ['\\dn', 'SELECT name FROM sys.schemas ORDER BY name'],
  ['\\l', 'SELECT name, locked FROM sys.databases ORDER BY name'],
]);

export async function runBackslashCommand(runner: Runner, line: string, signal?: AbortSignal): Promise<void> {
  const [command = ''] = line.split(/\s/, 1);
  const argument = line.slice(command.length).trim();
  const listing = LISTINGS.get(line);
  if (listing) return runner.show(listing, [], { signal });
  if (command === '\\d') return describeTable(runner, argument, signal);
  if (line === '\\?') return print(HELP);
  if (command === '\\timing' && ['', 'on', 'off'].includes(argument)) {
    runner.timing = argument ? argument === 'on' : !runner.timing;
    return report(`Timing is ${runner.timing ? 'on' : 'off'}.`);
  }
  throw new ColonnadeError('42601', `invalid command ${line}`, { hint: 'Type \\? for the commands.' });
}

async function describeTable(runner: Runner, text: string, signal: AbortSignal | undefined): Promise<void> {
  const table = await findTable(runner.session, text, { signal });
  report(`${table.type} ${table.schema}.${table.name}`);
  await runner.show(COLUMNS, [table.id], { signal });
}
