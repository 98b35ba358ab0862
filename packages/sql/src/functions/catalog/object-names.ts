// From an OID to its object's name and back: the input and output of regclass and its kin.

import { BIGINT, type Domain, INTEGER, postgresType, TEXT, type Value } from '@colonnade/catalog';
import { ColonnadeError, hasCode, present, unsupported } from '@colonnade/protocol';
import { quoteIfNeeded } from '../../parse/keywords.ts';
import { parseTableName } from '../../parse/names.ts';
import { parseTypeName } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import { builtinRows } from '../../postgres/builtin-rows.ts';
import { isPostgresFunction, lazily } from '../../postgres/lacking.ts';
import { integerLiteral, isNull, literal, raise, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { catalogOf, factOf, type LookUpTable, lookUp, perTable } from './look-up.ts';
import type { Fact, Securable } from './system-catalog.ts';
import { definedTypeFacts, nameOfType, pseudoTypeNames, typeNames } from './type-names.ts';

export type NamedKind = Securable | 'regproc' | 'regoperator';

const MISSING: Record<NamedKind, readonly [sqlstate: string, noun: string]> = {
  regclass: ['42P01', 'relation'],
  regnamespace: ['3F000', 'schema'],
  regrole: ['42704', 'role'],
  regtype: ['42704', 'type'],
  regproc: ['42883', 'function'],
  regprocedure: ['42883', 'function'],
  regoperator: ['42883', 'operator'],
  database: ['3D000', 'database'],
  server: ['42704', 'server'],
  wrapper: ['42704', 'foreign-data wrapper'],
  language: ['42704', 'language'],
  tablespace: ['42704', 'tablespace'],
};

export function printsAsName(domain: Domain | undefined): domain is Domain & NamedKind {
  return domain !== undefined && domain in MISSING;
}

/** An OID that names nothing prints as a number. */
export function nameOfObject(build: Builder, kind: NamedKind, oid: Expression): Expression {
  const name = kind === 'regtype' ? nameOfType(build, oid) : factOf(build, `${kind} name`, oid);
  const number = build.cast(build.cast(oid, BIGINT), TEXT);
  const zero = kind === 'regoperator' ? '0' : '-';
  return build.call('coalesce', name, build.call('regexp_replace', number, textLiteral('^0$'), textLiteral(zero)));
}

/** Null for a name that several have. */
const oidsByName = perTable((names: ReadonlyMap<number, Value>): LookUpTable => {
  const oids = new Map<string, Value>();
  for (const [oid, name] of names) oids.set(String(name), oids.has(String(name)) ? null : BigInt(oid));
  return oids;
});

const oidsIn = (build: Builder, fact: Fact): LookUpTable => oidsByName(catalogOf(build).facts(fact));

function typeOid({ environment }: Builder, name: string): number {
  const pseudo = oidsByName(pseudoTypeNames()).get(name.replace(/^pg_catalog\./, ''));
  return Number(pseudo ?? environment.catalog?.typeOid(name) ?? postgresType(parseTypeName(name)).oid);
}

function findFunction(build: Builder, text: string, types?: readonly number[]): number | undefined {
  const { schema, name } = parseTableName(text);
  const fact = types ? 'function signature' : 'function qualified name';
  const keys = (schema === undefined ? catalogOf(build).searchPath(true) : [schema])
    .map((own) => `${quoteIfNeeded(own)}.${quoteIfNeeded(name)}${types ? `(${types})` : ''}`)
    .map((key) => oidsIn(build, fact).get(key));
  const found = keys.find((oid) => oid !== undefined);
  if (found === null) throw new ColonnadeError('42725', `more than one function named "${text}"`);
  if (found === undefined && !types && isPostgresFunction(name)) throw unsupported(`the OID of function "${text}"`);
  return found === undefined ? found : Number(found);
}

function findProcedure(build: Builder, text: string): number | undefined {
  const [, name, list = ''] = /^((?:"[^"]*"|[^"(])+)\((.*)\)\s*$/s.exec(text) ?? [];
  if (name === undefined) throw new ColonnadeError('22P02', 'expected a list of types in parentheses');
  const types = list.trim() === '' ? [] : (list.match(/(?:"[^"]*"|\([^)]*\)|[^,"(])+/g) ?? []);
  return findFunction(
    build,
    name.trim(),
    types.map((type) => typeOid(build, type.trim())),
  );
}

export function findObject(build: Builder, kind: NamedKind, name: string): number | undefined {
  switch (kind) {
    case 'regclass':
    case 'regnamespace':
    case 'regrole':
    case 'database':
      return catalogOf(build).find(kind, name);
    case 'regproc':
      return findFunction(build, name);
    case 'regprocedure':
      return findProcedure(build, name);
    case 'regoperator':
      throw unsupported('the OID of an operator');
    case 'regtype':
      try {
        return typeOid(build, name);
      } catch (error) {
        if (hasCode(error, '42704') || hasCode(error, '0A000')) return undefined;
        throw error;
      }
    default:
      return Number(oidsIn(build, `${kind} name`).get(quoteIfNeeded(parseTableName(name).name))) || undefined;
  }
}

export function requireObject(build: Builder, kind: NamedKind, name: string): number {
  const oid = findObject(build, kind, name);
  if (oid !== undefined) return oid;
  if (kind === 'regtype') return typeOid(build, name);
  const [sqlstate, noun] = MISSING[kind];
  throw new ColonnadeError(sqlstate, `${noun} "${name}" does not exist`);
}

const TYPE_SYNONYMS = ['int', 'decimal', 'float', 'char', 'varchar', 'timestamp', 'time'];

const builtinTypeOids = lazily((): LookUpTable => {
  const named = builtinRows('pg_type').flatMap(({ oid, typname, typarray }): [string, number][] => [
    [quoteIfNeeded(typname), oid],
    [`pg_catalog.${quoteIfNeeded(typname)}`, oid],
    [`${quoteIfNeeded(typname)}[]`, typarray],
  ]);
  const synonyms = TYPE_SYNONYMS.flatMap((name) => [name, `${name}[]`]);
  const spelled: [string, number][] = [
    ...named.filter(([, oid]) => oid !== 0),
    ...synonyms.map((name): [string, number] => [name, postgresType(parseTypeName(name)).oid]),
    ...[...typeNames()].map(([oid, name]): [string, number] => [name, oid]),
  ];
  return new Map(spelled.map(([name, oid]) => [name, BigInt(oid)]));
});

function spellingsOf(build: Builder, kind: NamedKind): LookUpTable[] {
  if (kind === 'regtype')
    return [builtinTypeOids(), oidsByName(definedTypeFacts(build, 'type name')), oidsIn(build, 'type qualified name')];
  const qualified = kind === 'regclass' ? 'qualified name' : kind === 'regproc' && 'function qualified name';
  return [oidsIn(build, `${kind} name`), ...(qualified ? [oidsIn(build, qualified)] : [])];
}

/** A name that differs from row to row is brought to the form in which it would print. NULL if it names nothing. */
export function oidOfComputedName(build: Builder, kind: NamedKind, name: Expression): Expression {
  const isCall = kind === 'regprocedure' || kind === 'regoperator';
  const plain = kind === 'regtype' ? build.call('without modifier', name) : name;
  const key = isCall ? name : build.call(kind === 'regtype' ? 'usual type name' : 'usual name', plain);
  const found = spellingsOf(build, kind).map((table) => lookUp(table, key, INTEGER));
  if (kind === 'regclass') {
    const database = textLiteral(`${quoteIfNeeded(build.environment.database)}.`);
    const rest = build.call('substr', key, build.call('+', build.call('length', database), integerLiteral(1)));
    const within = lookUp(oidsIn(build, 'qualified name'), rest, INTEGER);
    found.push(build.call('case', build.call('starts_with', key, database), within, literal(INTEGER, null)));
  }
  return found.length > 1 ? build.call('coalesce', ...found) : present(found[0]);
}

/** As an integer. */
export function oidOfObject(build: Builder, kind: NamedKind, name: Expression): Expression {
  if (name.kind === 'literal') {
    if (name.value === null) return literal(INTEGER, null);
    const text = name.value === '-' ? '0' : String(name.value);
    return /^\d+$/.test(text)
      ? build.cast(textLiteral(text), INTEGER)
      : integerLiteral(requireObject(build, kind, text));
  }
  // Not every way to write a type or a function is known here.
  const isExact = !['regtype', 'regproc', 'regprocedure', 'regoperator'].includes(kind);
  const [sqlstate, noun] = MISSING[kind];
  const problem = isExact ? '" does not exist' : '" does not exist, or is not supported as a name that is not constant';
  const failure = raise(sqlstate, build.call('concat', textLiteral(`${noun} "`), name, textLiteral(problem)), INTEGER);
  const isNumber = build.call('~', name, textLiteral('^[0-9]+$'));
  const found = build.call('coalesce', oidOfComputedName(build, kind, name), failure);
  return build.call('case', isNull(name), literal(INTEGER, null), isNumber, build.cast(name, INTEGER), found);
}
