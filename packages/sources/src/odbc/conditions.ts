// The tests that every system computes as we do: those of numbers and dates. Text compares as each one pleases.
import type { SqlType } from '@colonnade/catalog';
import { digitsOf, type Expression, formatValue, holdsEvery, isInteger, type Literal } from '@colonnade/sql';
import type { Engine } from './engine.ts';

const COMPARISONS = ['=', '<>', '<', '<=', '>', '>='];
/** Oracle takes no longer list. */
const MOST_LISTED = 1000;

export interface Scope {
  readonly engine: Engine;
  column(id: number): string;
}

export const isExact = (type: SqlType): boolean =>
  isInteger(type) || type.kind === 'decimal' || type.kind === 'numeric';

function literalSql({ type, value }: Literal): string | undefined {
  if (value === null || !(isExact(type) || type.kind === 'date')) return undefined;
  const text = formatValue(value, type, 'UTC');
  if (type.kind === 'date') return /^[1-9]\d{3}-\d\d-\d\d$/.test(text) ? `{d '${text}'}` : undefined;
  return /^-?\d{1,20}(\.\d{1,18})?$/.test(text) ? text : undefined;
}

function operandSql(term: Expression, scope: Scope): string | undefined {
  if (term.kind === 'literal') return literalSql(term);
  if (term.kind === 'column')
    return isExact(term.type) || term.type.kind === 'date' ? scope.column(term.id) : undefined;
  const [inner, more] = term.kind === 'call' && term.name === 'cast' ? term.args : [];
  const isWidened = inner && !more && digitsOf(inner.type) && digitsOf(term.type) && holdsEvery(inner.type, term.type);
  return isWidened ? operandSql(inner, scope) : undefined;
}

export function testSql(test: Expression, scope: Scope): string | undefined {
  if (test.kind === 'column') return test.type.kind === 'boolean' ? isTrue(scope.column(test.id)) : undefined;
  if (test.kind !== 'call') return undefined;
  const { name, args } = test;
  const [first] = args;
  if (name === 'is null') return first?.kind === 'column' ? scope.engine.isNull(scope.column(first.id)) : undefined;
  const isLogic = ['and', 'or', 'not'].includes(name);
  if (!isLogic && !COMPARISONS.includes(name) && (name !== 'in' || args.length > MOST_LISTED)) return undefined;
  const parts = args.map((arg) => (isLogic ? testSql(arg, scope) : operandSql(arg, scope)));
  if (parts.includes(undefined)) return undefined;
  if (name === 'in') return `(${parts[0]} IN (${parts.slice(1).join(', ')}))`;
  return name === 'not' ? `(NOT ${parts[0]})` : `(${parts.join(` ${name.toUpperCase()} `)})`;
}

export const isTrue = (sql: string): string => `(${sql} <> '0')`;
