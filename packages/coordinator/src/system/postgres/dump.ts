// What pg_dump is shown of things that PostgreSQL lacks, so that its output restores there, and tells of them.
import {
  hasMembers,
  hasSegments,
  hasServer,
  isExternal,
  sameType,
  type Table,
  tableKindOf,
  typeName,
  unitesMembers,
} from '@colonnade/catalog';
import { present, quoteText } from '@colonnade/protocol';
import { quoteIdentifier, quoteIfNeeded } from '@colonnade/sql';
import { schemaOf } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';
import { placementOptions } from './options.ts';

const fullName = (context: NameContext, table: Table): string =>
  [schemaOf(context, table).name, table.name].map(quoteIfNeeded).join('.');

/** A merge or replica table becomes a view that gives its rows. */
export function asDumped(context: NameContext, table: Table): Table {
  if (!hasMembers(table)) return table;
  const { id, schema, name, owner, grants, columns } = table;
  const read = (unitesMembers(table) ? table.members : table.members.slice(0, 1)).map((member) =>
    present(context.state.tables.get(member.table)),
  );
  const selects = read.map((member) => {
    const values = columns.map(({ name, type }) => {
      const isAlike = member.columns.some((column) => column.name === name && sameType(column.type, type));
      return isAlike
        ? quoteIfNeeded(name)
        : `CAST(${quoteIdentifier(name)} AS ${typeName(type)}) AS ${quoteIfNeeded(name)}`;
    });
    return `SELECT ${values.join(', ')} FROM ${fullName(context, member)}`;
  });
  const uses = read.map((member) => ({
    schema: schemaOf(context, member).name,
    name: member.name,
    table: member.id,
    columns: member.columns.map((column) => ({ id: column.id, name: column.name, read: true })),
  }));
  const nulls = columns.map(({ name, type }) => `CAST(NULL AS ${typeName(type)}) AS ${quoteIfNeeded(name)}`);
  const sql = selects.join('\nUNION ALL ') || `SELECT ${nulls.join(', ')} WHERE false`;
  return { kind: 'view', id, schema, name, owner, grants, columns, sql, uses };
}

const PLACED = 'Colonnade keeps this table WITH ';

/** The last line of the table's comment. */
export function noteOnTable(context: NameContext, table: Table): string | undefined {
  if (hasSegments(table)) {
    const options = placementOptions(table).map(([name, value]) => `${name} = ${quoteText(value)}`);
    return options.length > 0 ? `${PLACED}(${options.join(', ')})` : undefined;
  }
  if (isExternal(table) && !hasServer(table)) {
    const source = `${table.address}/${table.database}/${table.remoteSchema}/${table.remoteName}`;
    return `In Colonnade this was a remote table on ${source}. These are the rows that it had.`;
  }
  if (!hasMembers(table)) return undefined;
  const members = table.members.map((member) => fullName(context, present(context.state.tables.get(member.table))));
  return `In Colonnade this was a ${tableKindOf(table).name} of ${members.join(', ') || 'no members'}.`;
}

type Noted = { readonly text: string; readonly note: string };

function lastNote(comment: string, opening: string): Noted | undefined {
  const start = comment.lastIndexOf(`\n${opening}`) + 1;
  if (!comment.startsWith(opening, start)) return undefined;
  return { text: comment.slice(0, Math.max(0, start - 1)), note: comment.slice(start + opening.length) };
}

/** From a dumped comment: the user's own text, and the list of the options that place the table. */
export function placementInComment(comment: string): Noted | undefined {
  const noted = lastNote(comment, PLACED);
  return noted?.note.startsWith('(') && noted.note.endsWith(')') ? noted : undefined;
}

const KEYED = 'Colonnade keeps this constraint as ';

/** What stands in a dump for a key that is NOT ENFORCED. As it is not valid, any later dump has it after the tables too. */
export const standInForKey = (isPartitioned: boolean): string =>
  `CHECK (true)${isPartitioned ? '' : ' NO INHERIT'} NOT VALID`;

/** The last line of that check's comment. */
export const noteOnKey = (definition: string): string => KEYED + definition;

/** From a dumped comment: the user's own text, and the key's definition. */
export function keyInComment(comment: string): Noted | undefined {
  const noted = lastNote(comment, KEYED);
  return noted?.note.startsWith('FOREIGN KEY (') && noted.note.endsWith(' NOT ENFORCED') ? noted : undefined;
}

/** A cube is in no schema, so some schema's comment says that it was left out. */
export function noteOnCubes({ state, database, rights }: NameContext): string | undefined {
  const cubes = [...state.cubes.values()].filter((cube) => cube.database === database.id && rights.admin);
  const names = cubes.map(({ name }) => quoteIfNeeded(name));
  return names.length > 0 ? `This dump lacks these cubes of Colonnade: ${names.join(', ')}.` : undefined;
}
