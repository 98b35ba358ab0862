// The expressions that ClickHouse computes exactly. None can fail: older versions evaluate every branch of a CASE.
import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Call,
  type ClickHouseForm,
  type Column,
  definitionOf,
  digitsOf,
  type Expression,
  holdsEvery,
  isInteger,
  isString,
} from '@colonnade/sql';
import { isMoment } from '../columns.ts';
import { comparison, membership, type Operands } from './comparisons.ts';
import { type Engine, isHeld, literalSql, type Term, uniform } from './values.ts';

export interface Scope {
  readonly engine: Engine;
  /** SQL of more bytes is given up on. */
  readonly limit: number;
  column(column: Column): Term;
}

type Rendering = (operands: Operands) => string | undefined;

const constantAt = ({ args }: Call, position: number): unknown => {
  const arg = args[position];
  return arg?.kind === 'literal' ? arg.value : undefined;
};
const typeAt = ({ args }: Call, position: number): SqlType => present(args[position]).type;

/** Older versions give NULL if any operand is, so false, NULL and true are ranked as 0, 1 and 2. */
function junction({ call, sql, engine }: Operands): string {
  if (engine.modern) return `(${sql.join(` ${call.name.toUpperCase()} `)})`;
  const extreme = call.name === 'and' ? 'least' : 'greatest';
  const ranks = sql.map((operand) => `toInt64(ifNull(${operand} * 2, 1))`);
  return `(nullIf(${ranks.reduce((left, right) => `${extreme}(${left}, ${right})`)}, 1) = 2)`;
}

function cast({ call, sql: [value] }: Operands): string | undefined {
  const [from, to] = [typeAt(call, 0), call.type];
  if (isString(to)) {
    if (to.kind === 'char' || ('length' in to && to.length !== undefined)) return undefined;
    return isString(from) ? value : isInteger(from) ? `toString(${value})` : undefined;
  }
  if (to.kind === 'double') return from.kind === 'real' || isInteger(from) ? `toFloat64(${value})` : undefined;
  if (!digitsOf(to) || !holdsEvery(from, to)) return undefined;
  return to.kind === 'decimal' ? `toDecimal128(${value}, ${to.scale})` : isInteger(from) ? value : undefined;
}

/** Only on decimals whose result cannot overflow. */
function arithmetic({ call, sql }: Operands): string | undefined {
  const operator = definitionOf(call).name;
  const [a, b] = call.args.map(({ type }) => digitsOf(type));
  if (call.type.kind !== 'decimal' || !a || !b) return undefined;
  const { scale } = call.type;
  const whole = operator === '*' ? a.whole + b.whole : Math.max(a.whole, b.whole) + 1;
  if (whole + scale > call.type.precision || (operator === '*' && scale !== a.scale + b.scale)) return undefined;
  const [left, right] = operator === '*' ? [a.scale, b.scale] : [scale, scale];
  return `(toDecimal128(${sql[0]}, ${left}) ${operator} toDecimal128(${sql[1]}, ${right}))`;
}

function division({ call, sql }: Operands): string | undefined {
  const name = definitionOf(call).name === '/' ? 'intDiv' : 'modulo';
  const divisor = constantAt(call, 1);
  const isSafe = isInteger(call.type) && typeof divisor === 'bigint' && divisor > 0n;
  return isSafe ? `${name}(toInt64(${sql[0]}), toInt64(${sql[1]}))` : undefined;
}

/** It makes a regular expression of the pattern, and not every version escapes the same characters. */
function like({ call, sql }: Operands): string | undefined {
  const pattern = constantAt(call, 1);
  const isPlain = typeof pattern === 'string' && /[^%]/.test(pattern) && !/[\\[\]{}()|*+?^$]/.test(pattern);
  return isPlain ? `(${sql[0]} LIKE ${sql[1]})` : undefined;
}

const STARTS = new Map(
  ['minute', 'hour', 'day'].map((unit) => [unit, `toStartOf${unit[0]?.toUpperCase()}${unit.slice(1)}`]),
);
const FIRST_DAYS = new Map([
  ['month', 'toStartOfMonth'],
  ['quarter', 'toStartOfQuarter'],
  ['year', 'toStartOfYear'],
]);
const DATE_FIELDS = new Map([
  ['year', 'toYear'],
  ['month', 'toMonth'],
  ['day', 'toDayOfMonth'],
]);
const TIME_FIELDS = new Map([...DATE_FIELDS, ['hour', 'toHour'], ['minute', 'toMinute']]);

/** Time zones are left to the kernel, and so are times that ClickHouse's functions would clamp to their range. */
function isInUtc({ call, engine }: Operands): boolean {
  const type = typeAt(call, 1);
  return !engine.wide && isMoment(type) && (type.kind === 'timestamp' || constantAt(call, 2) === 'UTC');
}

function truncation(operands: Operands): string | undefined {
  const unit = String(constantAt(operands.call, 0)).toLowerCase();
  const within = `(${operands.sql[1]}, 'UTC')`;
  if (!isInUtc(operands)) return undefined;
  if (STARTS.has(unit)) return `${STARTS.get(unit)}${within}`;
  return FIRST_DAYS.has(unit) ? `toDateTime(${FIRST_DAYS.get(unit)}${within}, 'UTC')` : undefined;
}

function field(operands: Operands): string | undefined {
  const { call, sql, engine } = operands;
  const isDate = typeAt(call, 1).kind === 'date';
  const name = (isDate ? DATE_FIELDS : TIME_FIELDS).get(String(constantAt(call, 0)).toLowerCase());
  if (!name || !(isDate || isInUtc(operands))) return undefined;
  return uniform(`${name}(${sql[1]}${isDate ? '' : ", 'UTC'"})`, call.type, engine);
}

const FORMS: Readonly<Record<string, Rendering>> = {
  junction,
  comparison,
  cast,
  arithmetic,
  division,
  like,
  truncation,
  field,
  membership(operands) {
    const test = membership(operands);
    return test && `if(isNull(${operands.sql[0]}), NULL, ${test})`;
  },
  coalesce: ({ call, sql, engine }) => `coalesce(${sql.map((arg) => uniform(arg, call.type, engine)).join(', ')})`,
  case({ call, sql, engine }) {
    const results = sql.map((arg) => uniform(arg, call.type, engine));
    let text = present(results.at(-1));
    for (let at = sql.length - 3; at >= 0; at -= 2) text = `if(ifNull(${sql[at]}, 0), ${results[at + 1]}, ${text})`;
    return text;
  },
  'cast in zone': ({ call, sql }) => {
    const isSame = isMoment(typeAt(call, 0)) && isMoment(call.type) && !('precision' in call.type);
    return isSame && constantAt(call, 1) === 'UTC' ? sql[0] : undefined;
  },
} satisfies Record<ClickHouseForm, Rendering>;

const filled = (template: string, sql: readonly string[]): string =>
  template.replace(/\$(\d)(\*?)/g, (_, at, rest) => sql.slice(at - 1, rest ? undefined : at).join(', '));

const isAsciiConstant = (arg: Expression): boolean => arg.kind === 'literal' && !/[^\0-\x7f]/.test(String(arg.value));

/**
 * Its `lower` knows only ASCII. That is enough to match with ASCII, as ILIKE often does, but for the two other capitals
 * whose small letters are in it: the Kelvin sign and the dotted I.
 */
function loweredForAscii(call: Call, arg: Expression, scope: Scope): Term | undefined {
  const isMatch = ['=', '<>', 'in'].includes(call.name) || definitionOf(call).clickhouse === 'like';
  if (!isMatch || arg.kind !== 'call' || definitionOf(arg).name !== 'lower') return undefined;
  if (!call.args.every((other) => other === arg || isAsciiConstant(other))) return undefined;
  const text = termOf(present(arg.args[0]), scope);
  return text && { sql: `lower(replaceAll(replaceAll(${text.sql}, '\u212a', 'k'), '\u0130', 'i'))` };
}

/** A constant that has no SQL is left for the comparison to rewrite, or to refuse. */
function operandsOf(call: Call, scope: Scope): Operands | undefined {
  const terms = call.args.map((arg) => termOf(arg, scope) ?? loweredForAscii(call, arg, scope));
  const mayLack = (arg: Expression): boolean =>
    arg.kind === 'literal' && (call.name === 'in' || definitionOf(call).clickhouse === 'comparison');
  const types = [call.type, ...call.args.map(({ type }) => type)];
  if (!types.every(isHeld) || call.args.some((arg, at) => !terms[at] && !mayLack(arg))) return undefined;
  const given = terms.map((term) => term ?? { sql: '' });
  return { call, terms: given, sql: given.map((term) => term.sql), engine: scope.engine };
}

/** Undefined if ClickHouse cannot compute it exactly. */
export function termOf(expression: Expression, scope: Scope): Term | undefined {
  if (expression.kind === 'column') return scope.column(expression);
  if (expression.kind === 'subquery') return undefined;
  const sql = expression.kind === 'literal' ? literalSql(expression, scope.engine) : callSql(expression, scope);
  if (sql === undefined || (scope.limit < Infinity && Buffer.byteLength(sql) > scope.limit)) return undefined;
  const [operand] = expression.kind === 'call' && expression.name === 'cast' ? expression.args : [];
  const keepsInteger = operand?.kind === 'column' && digitsOf(expression.type);
  return { sql, integer: keepsInteger ? scope.column(operand).integer : undefined };
}

function callSql(call: Call, scope: Scope): string | undefined {
  const { clickhouse } = definitionOf(call);
  const operands = clickhouse && operandsOf(call, scope);
  if (!operands) return undefined;
  const form = FORMS[clickhouse];
  return form ? form(operands) : filled(clickhouse, operands.sql);
}

/** For WHERE, which takes NULL for false. This plainer form lets ClickHouse use the table's key. */
export function conditionSql(condition: Expression, scope: Scope): string {
  if (condition.kind === 'call' && (condition.name === 'and' || condition.name === 'or')) {
    const tests = condition.args.map((arg) => conditionSql(arg, scope));
    const lacksNull = condition.name === 'or' && !scope.engine.modern;
    return `(${tests.map((test) => (lacksNull ? `ifNull(${test}, 0)` : test)).join(` ${condition.name.toUpperCase()} `)})`;
  }
  if (condition.kind === 'call' && condition.name === 'in')
    return present(membership(present(operandsOf(condition, scope))));
  return present(termOf(condition, scope), 'SQL for a condition').sql;
}
