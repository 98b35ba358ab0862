import type { Session, StatementOptions, Value } from '@colonnade/client';
import { ColonnadeError } from '@colonnade/protocol';
import { print, report } from '../output/streams.ts';
import { COLUMNS, findTable, TABLES } from './find-table.ts';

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

/** What a command may use of the shell that runs it. */
interface Shell {
  readonly session: Session;
  timing: boolean;
  show(sql: string, parameters: readonly Value[], options: StatementOptions): Promise<void>;
}

export async function runBackslashCommand(shell: Shell, line: string, signal?: AbortSignal): Promise<void> {
  const [command = ''] = line.split(/\s/, 1);
  const argument = line.slice(command.length).trim();
  const listing = LISTINGS.get(line);
  if (listing) return shell.show(listing, [], { signal });
  if (command === '\\d') return describeTable(shell, argument, signal);
  if (line === '\\?') return print(HELP);
  if (command === '\\timing' && ['', 'on', 'off'].includes(argument)) {
    shell.timing = argument ? argument === 'on' : !shell.timing;
    return report(`Timing is ${shell.timing ? 'on' : 'off'}.`);
  }
  throw new ColonnadeError('42601', `invalid command ${line}`, { hint: 'Type \\? for the commands.' });
}

async function describeTable(shell: Shell, text: string, signal: AbortSignal | undefined): Promise<void> {
  const table = await findTable(shell.session, text, { signal });
  report(`${table.type} ${table.schema}.${table.name}`);
  await shell.show(COLUMNS, [table.id], { signal });
}
