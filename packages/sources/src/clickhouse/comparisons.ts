import { present } from '@colonnade/protocol';
import { type Call, type Expression, isFloat, isInteger, literal } from '@colonnade/sql';
import { isMoment } from '../columns.ts';
import { type Engine, literalSql, SECOND, type Term } from './values.ts';

export interface Operands {
  readonly call: Call;
  readonly terms: readonly Term[];
  /** Empty for a constant that ClickHouse cannot hold. */
  readonly sql: readonly string[];
  readonly engine: Engine;
}

const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** A constant that is a whole number, and within the range of some integer type of ClickHouse's. */
function wholeNumber(constant: Expression): bigint | undefined {
  if (constant.kind !== 'literal' || typeof constant.value !== 'bigint') return undefined;
  const { type, value } = constant;
  const isWhole = isInteger(type) || (type.kind === 'decimal' && type.scale === 0);
  return isWhole && value >= -(2n ** 63n) && value < 2n ** 64n ? value : undefined;
}

export function comparison({ call, terms, engine }: Operands): string | undefined {
  const flips = call.args[0]?.kind === 'literal';
  const [at, other] = flips ? [1, 0] : [0, 1];
  const operator = (flips && MIRRORED[call.name]) || call.name;
  const [left, right, operand] = [present(terms[at]), present(terms[other]), present(call.args[other])];
  if (!left.sql) return undefined;
  if (!right.sql) return betweenSeconds(left.sql, operator, operand, engine);
  const whole = wholeNumber(operand);
  if (left.integer && whole !== undefined) return `(${left.integer} ${operator} ${whole})`;
  const test = `(${left.sql} ${operator} ${right.sql})`;
  if (left.cut && operand.kind === 'literal' && operand.value !== null && operator !== '<>') {
    const after = operator.startsWith('<') ? [] : [`${left.cut} > subtractSeconds(${right.sql}, 1)`];
    const before = operator.startsWith('>') ? [] : [`${left.cut} < addSeconds(${right.sql}, 1)`];
    return `(${[...after, ...before, test].join(' AND ')})`;
  }
  if (!isFloat(operand.type)) return test;
  // To us NaN equals itself and is above all else. To ClickHouse it is neither.
  if (operand.kind !== 'literal' || operand.value === null) return undefined;
  // Spelled out even where the test alone would do, or a table's key could skip a NaN under NOT or <>.
  return `(${test} ${operator.includes('>') ? 'OR' : 'AND NOT'} isNaN(${left.sql}))`;
}

/** Where every time is a whole second, one with a fraction, such as `now()`, compares as the second before it. */
function betweenSeconds(sql: string, operator: string, constant: Expression, engine: Engine): string | undefined {
  if (engine.wide || constant.kind !== 'literal' || !isMoment(constant.type) || !MIRRORED[operator]) return undefined;
  const value = BigInt(present(constant.value));
  const before = literalSql(literal(constant.type, value - (value % SECOND)), engine);
  return before && `(${sql} ${operator.startsWith('>') ? '>' : '<='} ${before})`;
}

/** False where the operand is NULL. */
export function membership({ call, terms, sql, engine }: Operands): string | undefined {
  const [operand, ...list] = call.args;
  const [term, ...items] = terms;
  if (!operand || !term?.sql || list.some((item) => item.kind !== 'literal' || item.value === null)) return undefined;
  const { type } = operand;
  if (isInteger(type) || type.kind === 'decimal') {
    const numbers = list.map(wholeNumber);
    if (numbers.includes(undefined) || (type.kind === 'decimal' && type.scale > 0)) return undefined;
    if (term.integer || isInteger(type)) return `(${term.integer ?? term.sql} IN (${numbers.join(', ')}))`;
    return `(toString(${term.sql}) IN ('${numbers.join("', '")}'))`;
  }
  // A set takes the operand's type, to which a wider time may not convert.
  const isTime = isMoment(type) || type.kind === 'date';
  if (isFloat(type) || (isTime && engine.wide) || items.some((item) => !item.sql)) return undefined;
  return `(${term.sql} IN (${sql.slice(1).join(', ')}))`;
}
