// From an OID to its object's name and back: the input and output of regclass and its kin.

import { ARRAY_INPUT, BIGINT, type Domain, INTEGER, postgresType, TEXT, type Value } from '@colonnade/catalog';
import { ColonnadeError, hasCode, unsupported } from '@colonnade/protocol';
import { quoteIfNeeded } from '../../parse/keywords.ts';
import { parseTableName } from '../../parse/names.ts';
import { parseTypeName } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import { isPostgresFunction } from '../../postgres/lacking.ts';
import { integerLiteral, isNull, literal, raise, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { catalogOf, lookUp } from './look-up.ts';
import type { ObjectKind } from './system-catalog.ts';
import { definedTypeFacts, TYPE_NAMES } from './type-names.ts';

export type NamedKind = ObjectKind | 'regtype' | 'regproc';

const MISSING: Record<NamedKind, readonly [sqlstate: string, noun: string]> = {
  regclass: ['42P01', 'relation'],
  regnamespace: ['3F000', 'schema'],
  regrole: ['42704', 'role'],
  regtype: ['42704', 'type'],
  regproc: ['42883', 'function'],
  database: ['3D000', 'database'],
};

export function printsAsName(domain: Domain | undefined): domain is Domain & NamedKind {
  return domain !== undefined && domain in MISSING;
}

function namesOf(build: Builder, kind: NamedKind): ReadonlyMap<number, Value> {
  if (kind === 'regproc')
    return new Map([[ARRAY_INPUT.oid, ARRAY_INPUT.name], ...(build.environment.catalog?.facts('regproc name') ?? [])]);
  return kind === 'regtype'
    ? new Map([...TYPE_NAMES, ...definedTypeFacts(build, 'type name')])
    : catalogOf(build).facts(`${kind} name`);
}

/** An OID that names nothing prints as a number. */
export function nameOfObject(build: Builder, kind: NamedKind, oid: Expression): Expression {
  const names = new Map([[0, '-'], ...namesOf(build, kind)]);
  return build.call('coalesce', lookUp(build, names, oid, TEXT), build.cast(build.cast(oid, BIGINT), TEXT));
}

const typeOid = ({ environment }: Builder, name: string): number =>
  environment.catalog?.typeOid(name) ?? postgresType(parseTypeName(name)).oid;

export function findObject(build: Builder, kind: NamedKind, name: string): number | undefined {
  if (kind === 'regproc') {
    if (name.replace(/^pg_catalog\./, '') === ARRAY_INPUT.name) return ARRAY_INPUT.oid;
    const { schema, name: own } = parseTableName(name);
    const spelled = [schema ?? [], own].flat().map(quoteIfNeeded).join('.');
    const spellings = schema === undefined ? namesOf(build, kind) : catalogOf(build).facts('function qualified name');
    const [found, another] = [...spellings].filter(([, spelling]) => spelling === spelled);
    if (another) throw new ColonnadeError('42725', `more than one function named "${name}"`);
    if (found) return found[0];
    if (isPostgresFunction(own)) throw unsupported(`the OID of function "${name}"`);
    return undefined;
  }
  if (kind !== 'regtype') return catalogOf(build).find(kind, name);
  try {
    return typeOid(build, name);
  } catch (error) {
    if (hasCode(error, '42704') || hasCode(error, '0A000')) return undefined;
    throw error;
  }
}

export function requireObject(build: Builder, kind: NamedKind, name: string): number {
  const oid = findObject(build, kind, name);
  if (oid !== undefined) return oid;
  if (kind === 'regtype') return typeOid(build, name);
  const [sqlstate, noun] = MISSING[kind];
  throw new ColonnadeError(sqlstate, `${noun} "${name}" does not exist`);
}

/** As an integer. A name that differs from row to row cannot be parsed here, so it is matched as it would print. */
export function oidOfObject(build: Builder, kind: NamedKind, name: Expression): Expression {
  if (name.kind === 'literal') {
    if (name.value === null) return literal(INTEGER, null);
    const text = name.value === '-' ? '0' : String(name.value);
    return /^\d+$/.test(text)
      ? build.cast(textLiteral(text), INTEGER)
      : integerLiteral(requireObject(build, kind, text));
  }
  const spellings = [...namesOf(build, kind), ...(kind === 'regclass' ? catalogOf(build).facts('qualified name') : [])];
  const oids = new Map(spellings.map(([oid, spelling]) => [String(spelling), BigInt(oid)]));
  const problem = `a name that is not constant must be that of an existing ${MISSING[kind][1]}, as quote_ident writes it: `;
  const failure = raise('0A000', build.call('||', textLiteral(problem), name), INTEGER);
  const found = build.call('coalesce', lookUp(build, oids, name, INTEGER), failure);
  return build.call('case', isNull(name), literal(INTEGER, null), found);
}
