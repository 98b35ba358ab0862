// Casts between rows, and between arrays of them.
import { fieldsOf, type RowType, rowIn, type SqlType, TIMESTAMPTZ, typeName } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, literal, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { folded } from '../fold.ts';
import { takesToday } from '../types/categories.ts';
import { type CoercionContext, canCoerce } from '../types/conversions.ts';
import { sessionZoneName } from '../values/time-zone.ts';
import { pairsOf } from './row-sql.ts';
import { makeRow, membersOf, rowOf } from './values.ts';

type Coerce = (from: Expression, to: SqlType, context: CoercionContext, build: Builder) => Expression;

/** Undefined if the general rules give the cast. */
export function convertRow(
  from: Expression,
  to: SqlType,
  context: CoercionContext,
  build: Builder,
  coerce: Coerce,
): Expression | undefined {
  const [own, wanted] = [rowIn(from.type), rowIn(to)];
  if (!wanted || (from.kind === 'call' && from.name === 'array' && wanted.parts)) return undefined;
  if (!own && !wanted.parts) throw unsupported('input of anonymous composite types');
  if (!own) return undefined;
  if (!wanted.parts) return from;
  const within = context === 'explicit' ? context : 'assignment';
  checkFields(own, wanted, within);
  const members = membersOf(from);
  if (!members) return castRow(from, to, wanted, build);
  // A `record` keeps what has a type as it is, so that a number keeps its digits.
  const isKept = ({ type }: Expression): boolean => wanted.id === undefined && type.kind !== 'unknown' && !rowIn(type);
  const converted = fieldsOf(wanted).map(({ name, type }, at) => {
    const member = present(members[at]);
    return { name, expression: isKept(member) ? member : coerce(member, type, within, build) };
  });
  if (wanted.id === undefined) return castRow(makeRow(build, converted), to, wanted, build);
  const row = rowOf(
    build,
    converted.map(({ expression }) => expression),
    wanted,
  );
  return row.kind === 'call' ? folded(row) : row;
}

function checkFields(from: RowType, to: RowType, context: CoercionContext): void {
  const fail = (detail: string): never => {
    throw new ColonnadeError('42846', `cannot cast type ${typeName(from)} to ${typeName(to)}`, { detail });
  };
  const surplus = fieldsOf(from).length - fieldsOf(to).length;
  if (surplus !== 0) fail(`Input has too ${surplus < 0 ? 'few' : 'many'} columns.`);
  for (const [at, [own, wanted]] of pairsOf(from, to).entries()) {
    if (!canCoerce(own, wanted, context))
      fail(`Cannot cast type ${typeName(own)} to ${typeName(wanted)} in column ${at + 1}.`);
    const [inner, outer] = [rowIn(own), rowIn(wanted)];
    if (inner && outer) checkFields(inner, outer, context);
  }
}

function castRow(from: Expression, to: SqlType, { parts = [] }: RowType, { environment }: Builder): Expression {
  const now = parts.some(({ type }) => takesToday(type)) ? environment.now : 0n;
  return call('row cast', [from, textLiteral(sessionZoneName(environment.timeZone)), literal(TIMESTAMPTZ, now)], to);
}
