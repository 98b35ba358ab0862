// How the catalog functions take their arguments.
import { BIGINT, TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { quoteIdentifier } from '../../parse/names.ts';
import type { Expression } from '../../plan/expression.ts';
import { FALSE, integerLiteral, isNull, literal, or } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';
import { isString } from '../types/categories.ts';
import { factOf } from './look-up.ts';
import { findObject, oidOfObject, requireObject } from './object-names.ts';
import type { Fact, Securable } from './system-catalog.ts';

export type Expand = (build: Builder, ...args: Expression[]) => Expression;

export const expanding = (signature: string, expand: Expand): Definition => define(signature, { expand });

export function constant(name: string, argument: Expression): string | null {
  if (argument.kind !== 'literal') throw unsupported(`${name} with an argument that is not constant`);
  return argument.value === null ? null : String(argument.value);
}

/** A table, a type or a function is named as in SQL, and any other object by its bare name. */
export function oidOf(build: Builder, kind: Securable, object: Expression): Expression {
  if (!isString(object.type)) return object;
  if (kind === 'regclass' || kind === 'regtype' || kind === 'regprocedure') return oidOfObject(build, kind, object);
  if (object.kind !== 'literal') return oidOfObject(build, kind, build.call('quote_ident', object));
  if (object.value === null) return literal(BIGINT, null);
  const name = quoteIdentifier(String(object.value));
  // Clients take PostgreSQL's predefined roles for granted. Nothing is known of them here.
  if (kind === 'regrole' && name.startsWith('"pg_') && !findObject(build, kind, name)) return literal(BIGINT, null);
  return integerLiteral(requireObject(build, kind, name));
}

/** In two forms: for an object's OID, and for its name. */
export function inBothForms(signature: string, kind: Securable, expand: Expand): Definition[] {
  return ['bigint', 'text'].map((given) =>
    expanding(signature.replace('object', given), (build, object, ...rest) =>
      expand(build, oidOf(build, kind, object), ...rest),
    ),
  );
}

export function ofObject(signature: string, kind: Securable, fact: Fact, type = TEXT): Definition[] {
  return inBothForms(signature, kind, (build, oid, ...rest) => unlessNull(build, rest, factOf(build, fact, oid, type)));
}

/** For arguments that do not change the value, unless they are NULL. */
export function unlessNull(build: Builder, args: readonly Expression[], value: Expression): Expression {
  const hasNull = or(args.map(isNull));
  return hasNull === FALSE ? value : build.call('case', hasNull, literal(value.type, null), value);
}

/** NULL where the OID names no such object. */
export function ifKnown(build: Builder, fact: Fact, oid: Expression, value: Expression): Expression {
  return build.call('case', isNull(factOf(build, fact, oid)), literal(value.type, null), value);
}
