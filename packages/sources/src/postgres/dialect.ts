import { portableType, postgresType, type SqlType, sameType, TEXT, typeName } from '@colonnade/catalog';
import {
  COLONNADE_SYNTAX,
  dialectOf,
  type Expression,
  elementOf,
  type RemoteDialect,
  type Syntax,
  someTerm,
} from '@colonnade/sql';
import pg from 'pg';
import { castsExactly, ownText } from '../columns.ts';
import { cannotRead, type FoundTables } from '../found-tables.ts';
import { callTemplate, isPortable, isText, runs } from './capabilities.ts';
import type { Engine, PostgresColumn } from './describe.ts';

const inCodeOrder = (sql: string): string => `(${sql} COLLATE "C")`;

/**
 * Text is compared under COLLATE "C" only where its order matters. A database's own collation agrees with that
 * on what is equal, and its indexes then still serve a lookup.
 */
export function postgresDialect(engine: Engine, tables: FoundTables<PostgresColumn>): RemoteDialect {
  const syntax: Syntax = {
    ...COLONNADE_SYNTAX,
    implicitGroup: true,
    mergesColumns: true,
    call: (call) => callTemplate(call, engine),
    // Left to PostgreSQL, the cast would make a DISTINCT argument differ from its ORDER BY.
    ordered: (sql, type) =>
      isText(type) && !engine.sortsByCode ? inCodeOrder(type.kind === 'varchar' ? `${sql}::text` : sql) : sql,
    aggregate(definition) {
      const { postgres } = definition;
      return typeof postgres === 'object'
        ? ({ args, type, over }) => `${over(`"${postgres.retyped}"`, ...args)}::${type}`
        : COLONNADE_SYNTAX.aggregate(definition);
    },
    result,
    input: (plan, _, { alias }) => tables.source(plan, alias, readAs),
  };
  const printable = dialectOf(syntax);
  const isForeign = (term: Expression): boolean =>
    (term.kind === 'literal' && (!isPortable(term.type) || (!engine.utf8 && isText(term.type)))) ||
    (term.kind === 'subquery' && term.mode === 'array' && !engine.utf8);
  return {
    computes: (expression) => printable.computes(expression) && !someTerm(expression, isForeign),
    runs: (operator) => runs(operator, engine) && printable.runs(operator),
    print: printable.print,
    fixed: `postgres ${JSON.stringify(engine)}`,
  };
}

/** As text, a `char` loses its padding. */
function result(sql: string, type: SqlType): string {
  return `${sql}::${elementOf(type).kind !== 'char' ? typeName(portableType(type)) : type.kind === 'array' ? 'text[]' : 'text'}`;
}

/** A column of the only table in a query, as it is sent. */
export function columnSql(found: PostgresColumn, declared: SqlType): string {
  return result(readAs(pg.escapeIdentifier(found.name), found, declared), declared);
}

function readAs(column: string, found: PostgresColumn, wanted: SqlType): string {
  const declared = portableType(wanted);
  const { type } = found;
  const own = type && (sameType(type, declared) || castsExactly(type, declared)) ? type : undefined;
  const sql = converted(
    !own ? ownText(column) : found.exact ? column : `${column}::${typeName(own)}`,
    own ?? TEXT,
    declared,
  );
  if (!sql) throw cannotRead(found, declared);
  return found.collated && isText(declared) ? inCodeOrder(sql) : sql;
}

/** Between unlike types a value goes by way of its text, as in postgres_fdw. */
function converted(sql: string, from: SqlType, to: SqlType): string | undefined {
  if (sameType(from, to)) return sql;
  if (castsExactly(from, to)) return `${sql}::${typeName(to)}`;
  const element = elementOf(to);
  if (!('length' in element) || element.length === undefined) return `${sql}::text::${typeName(to)}`;
  if (to.kind === 'array') return undefined;
  // A cast would cut a value that is too long, where this refuses it.
  const name = to.kind === 'char' ? 'bpchar' : 'varchar';
  return `"${name}"(${sql}::text::${name}, ${postgresType(to).modifier}, false)`;
}
