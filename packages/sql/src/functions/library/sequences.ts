// The coordinator carries these calls out before a query runs, and puts their values in its plan.
import { BIGINT, oidOf, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Call, Expression } from '../../plan/expression.ts';
import { catalogOf, columnKeysByName, factOf, lookUp } from '../catalog/look-up.ts';
import { oidOfObject } from '../catalog/object-names.ts';
import { INDEX_COLUMN_KEYS } from '../catalog/system-catalog.ts';
import { call, constantOf, literal, TRUE, textLiteral } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';

/** `default nextval` is `nextval` in a column's default, and `identity nextval` is an identity column's next value. */
const OPERATIONS = ['nextval', 'default nextval', 'identity nextval', 'setval', 'currval', 'lastval'] as const;
export type SequenceOperation = (typeof OPERATIONS)[number];

/** Its first argument is the sequence's OID or its name. */
export type SequenceCall = Call & { readonly name: SequenceOperation };

export function isSequenceCall(term: Expression): term is SequenceCall {
  return term.kind === 'call' && (OPERATIONS as readonly string[]).includes(term.name);
}

export const sequenceOid = (id: number): Expression => literal(BIGINT, BigInt(oidOf(id)));

export const nextIdentity = (sequence: number): Expression => call('identity nextval', [sequenceOid(sequence)], BIGINT);

const carriedOut = (key: SequenceOperation): Definition =>
  define(`sequence ${key}(any...): bigint`, {
    key,
    internal: true,
    volatile: true,
    kernel: `error('[0A000] a sequence function is not supported in this place')::BIGINT`,
  });

const written = (signature: string, key: SequenceOperation, ...defaults: Expression[]): Definition =>
  define(signature, { expand: (_, ...args) => call(key, [...args, ...defaults], BIGINT) });

function serialSequence(build: Builder, table: Expression, column: Expression): Expression {
  const [names, owned] = [catalogOf(build).facts('column name'), catalogOf(build).facts('owned sequence')];
  const oid = oidOfObject(build, 'regclass', table);
  const [id, name] = [constantOf(oid), constantOf(column)];
  if (id && name) {
    const key = columnKeysByName(build).get(`${id} ${name}`);
    if (key !== undefined) return literal(TEXT, owned.get(Number(key)) ?? null);
    throw new ColonnadeError('42703', `column "${name}" of relation "${constantOf(table)}" does not exist`);
  }
  const keyOf = (key: number): string => `${Math.floor(key / INDEX_COLUMN_KEYS)} ${names.get(key)}`;
  const key = build.call('||', build.call('||', build.cast(oid, TEXT), textLiteral(' ')), column);
  return lookUp(new Map([...owned].map(([column, sequence]) => [keyOf(column), sequence])), key, TEXT);
}

export const SEQUENCES: readonly Definition[] = [
  ...OPERATIONS.map(carriedOut),
  ...['bigint', 'text'].flatMap((sequence) => [
    written(`nextval(${sequence}): bigint`, 'nextval'),
    written(`currval(${sequence}): bigint`, 'currval'),
    written(`setval(${sequence}, bigint): bigint`, 'setval', TRUE),
    written(`setval(${sequence}, bigint, boolean): bigint`, 'setval'),
    define(`pg_sequence_last_value(${sequence}): bigint`, {
      expand: (build, given) =>
        factOf(build, 'last value', sequence === 'text' ? oidOfObject(build, 'regclass', given) : given, BIGINT),
    }),
  ]),
  written('lastval(): bigint', 'lastval'),
  define('pg_get_serial_sequence(text, text): text', { expand: serialSequence }),
];
