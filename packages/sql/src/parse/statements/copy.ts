import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CopyStmt, DefElem, Node, RangeVar, SelectStmt } from 'libpg-query';
import type { CopyOptions } from '../../statement/connection.ts';
import type { SelectStatement } from '../../statement/queries.ts';
import type { Statement } from '../../statement/statement.ts';
import { checkDistinctColumns, tableNameOf } from '../names.ts';
import { booleanOption, distinctOptions, optionText } from '../options.ts';
import { bodyIf, itemsOf, refuseClauses, stringsOf, wordOf } from '../tree.ts';
import { select } from './queries.ts';

export function copy(tree: CopyStmt, text: string): Statement {
  if (tree.filename !== undefined) {
    throw unsupported('COPY with a file or a program on the server', {
      hint: "Use STDIN or STDOUT, as psql's \\copy does.",
    });
  }
  refuseClauses({ 'COPY with WHERE': tree.whereClause });
  const columns = stringsOf(tree.attlist);
  checkDistinctColumns(columns);
  const options = copyOptions(distinctOptions(tree.options), tree.is_from ?? false);
  const command = tree.is_from
    ? ({ kind: 'copyFrom', table: tableNameOf(tree.relation, text), columns, options } as const)
    : ({ kind: 'copyTo', query: copiedQuery(tree, text), options } as const);
  return { kind: 'connection', name: 'COPY', command };
}

export function copiedQuery(tree: CopyStmt, text: string): SelectStatement {
  refuseClauses({ 'COPY of a write': tree.query && !('SelectStmt' in tree.query) });
  return select(bodyIf(tree.query, 'SelectStmt') ?? wholeTable(tree), text);
}

/** COPY leaves generated columns out, and the rows of the tables that inherit, so that it can read back what it wrote. */
export type CopiedTable = RangeVar & { readonly withoutGenerated?: boolean; readonly withoutHeirs?: boolean };

function wholeTable({ relation, attlist }: CopyStmt): SelectStmt {
  const table: CopiedTable = { ...present(relation), withoutGenerated: !attlist, withoutHeirs: true };
  return {
    targetList: (attlist ?? [{ A_Star: {} }]).map((field) => ({
      ResTarget: { val: { ColumnRef: { fields: [field] } } },
    })),
    fromClause: [{ RangeVar: table }],
    op: 'SETOP_NONE',
    limitOption: 'LIMIT_OPTION_DEFAULT',
  };
}

const ANY_FORMAT = ['format', 'delimiter', 'null', 'header', 'encoding'];
const CSV_IN = ['quote', 'escape', 'force_not_null', 'force_null'];
const CSV_OUT = ['quote', 'escape', 'force_quote'];

const invalid = (message: string): ColonnadeError => new ColonnadeError('22023', message);

function copyOptions(list: readonly DefElem[], reading: boolean): CopyOptions {
  const given = new Map(list.map(({ defname, arg }) => [present(defname), arg]));
  const word = (name: string, otherwise: string): string =>
    given.has(name) ? optionWord(name, given.get(name)) : otherwise;
  const format = word('format', 'text');
  if (format !== 'text' && format !== 'csv' && format !== 'binary') throw unsupported(`COPY format "${format}"`);
  const csv = format === 'csv';
  const binary = format === 'binary';
  const known = binary ? ['format'] : csv ? [...ANY_FORMAT, ...(reading ? CSV_IN : CSV_OUT)] : ANY_FORMAT;
  for (const name of given.keys()) {
    // FREEZE only spares PostgreSQL a later vacuum.
    if (!known.includes(name) && !(reading && name === 'freeze'))
      throw unsupported(`option "${name}" of COPY ${reading ? 'FROM' : 'TO'} in ${format} format`);
  }
  refuseClauses({ 'COPY in an encoding other than UTF8': !/^utf-?8$/i.test(word('encoding', 'utf8')) });
  const quote = word('quote', '"');
  return checked({
    binary,
    csv,
    header: list.some((option) => option.defname === 'header' && hasHeader(option)),
    delimiter: word('delimiter', csv ? ',' : '\t'),
    null: word('null', csv ? '' : '\\N'),
    quote,
    escape: word('escape', quote),
    forceQuote: optionColumns(given, 'force_quote'),
    forceNotNull: optionColumns(given, 'force_not_null'),
    forceNull: optionColumns(given, 'force_null'),
  });
}

function optionWord(name: string, value: Node | undefined): string {
  const word = value && wordOf(value);
  if (word === undefined) throw new ColonnadeError('42601', `${name} requires a parameter`);
  return word;
}

function optionColumns(given: ReadonlyMap<string, Node | undefined>, name: string): 'all' | string[] {
  if (!given.has(name)) return [];
  const value = given.get(name);
  if (bodyIf(value, 'A_Star')) return 'all';
  if (bodyIf(value, 'List')) return stringsOf(itemsOf(value));
  throw invalid(`argument to option "${name}" must be a list of column names`);
}

function hasHeader(option: DefElem): boolean {
  refuseClauses({ 'HEADER MATCH': optionText(option).toLowerCase() === 'match' });
  return booleanOption(option);
}

function checked(options: CopyOptions): CopyOptions {
  const { csv, delimiter, quote, null: nullText } = options;
  for (const name of ['delimiter', 'quote', 'escape'] as const) {
    if (Buffer.byteLength(options[name]) !== 1) throw unsupported(`a COPY ${name} that is not one byte`);
  }
  if (/[\r\n]/.test(delimiter + nullText))
    throw invalid('COPY delimiter and null cannot use newline or carriage return');
  if (csv ? delimiter === quote : /[\\.a-z0-9]/.test(delimiter))
    throw invalid(`COPY delimiter cannot be "${delimiter}"`);
  if (nullText.includes(delimiter) || (csv && nullText.includes(quote))) {
    throw invalid('COPY delimiter and quote must not appear in the NULL specification');
  }
  return options;
}
