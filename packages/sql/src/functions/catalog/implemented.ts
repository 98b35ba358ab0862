// Which of PostgreSQL's functions, operators and casts the catalogs list: those that a query here can use.
import { INTEGER, type SqlType, typeOfOid } from '@colonnade/catalog';
import { type BuiltinRows, builtinRows, TYPE_FUNCTIONS } from '../../postgres/builtin-rows.ts';
import { lazily } from '../../postgres/lacking.ts';
import { COMPARISON_OPERATORS } from '../library/comparisons.ts';
import { accepts } from '../overloads.ts';
import { aggregateOverloadsOf, overloadsOf } from '../table.ts';
import { isComparable } from '../types/categories.ts';
import { canCoerce } from '../types/conversions.ts';

/** A polymorphic parameter is tried with some type that it takes. */
function sampleOf(oid: number): SqlType | undefined {
  const own = typeOfOid(oid);
  const name = own ? '' : (builtinRows('pg_type').find((type) => type.oid === oid)?.typname ?? '');
  if (!name.startsWith('any') || name.endsWith('multirange')) return own;
  if (name.endsWith('range')) return { kind: 'int4range' };
  return /(?<!non)array$/.test(name) ? { kind: 'array', element: INTEGER } : INTEGER;
}

function isCallable(name: string, oids: readonly number[]): boolean {
  const overloads = [...overloadsOf(name).filter(({ internal }) => !internal), ...aggregateOverloadsOf(name)];
  const compares = COMPARISON_OPERATORS.includes(name);
  if (overloads.length === 0 && !compares) return false;
  const types = oids.flatMap((oid) => sampleOf(oid) ?? []);
  if (types.length < oids.length) return false;
  return compares ? types.every(isComparable) : overloads.some((overload) => accepts(overload, types));
}

export const builtinOperators = lazily(() =>
  builtinRows('pg_operator').filter(({ oprname, oprleft, oprright }) =>
    isCallable(oprname, oprleft === 0 ? [oprright] : [oprleft, oprright]),
  ),
);

export const builtinCasts = lazily(() =>
  builtinRows('pg_cast').filter(({ castsource, casttarget }) => {
    const [from, to] = [typeOfOid(castsource), typeOfOid(casttarget)];
    return from && to && canCoerce(from, to, 'explicit');
  }),
);

const OF_USERS_TYPES = /^(enum|domain)_(in|out|recv|send)$/;

/** With those that the other catalogs name, though they cannot be called. */
export const builtinFunctions = lazily((): BuiltinRows['pg_proc'][] => {
  const named = new Set([
    ...builtinRows('pg_type').flatMap((type) => TYPE_FUNCTIONS.map((role) => type[`typ${role}`])),
    ...builtinRows('pg_am').map(({ amhandler }) => amhandler),
    ...builtinOperators().map(({ oprcode }) => oprcode),
    ...builtinCasts().map(({ castfunc }) => castfunc),
  ]);
  return builtinRows('pg_proc').filter(
    ({ oid, proname, proargtypes }) =>
      named.has(oid) || OF_USERS_TYPES.test(proname) || isCallable(proname, proargtypes),
  );
});
