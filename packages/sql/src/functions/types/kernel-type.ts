import { physicalOf, type SqlType } from '@colonnade/catalog';

/** The DuckDB type that holds a SQL type. */
export function kernelType(type: SqlType): string {
  if (type.kind === 'array') return `${kernelType(type.element)}[]`;
  if (type.kind === 'decimal') return `DECIMAL(${type.precision},${type.scale})`;
  return physicalOf(type).engine;
}

/** DuckDB keeps a decimal of up to this many digits in 64 bits. */
export const NARROW_PRECISION = 18;

type DecimalType = SqlType & { kind: 'decimal' };

/** A native function has one result type, so those that give a `decimal` come in one form for each width and scale. */
export function decimalFunction(name: string, type: DecimalType): string {
  return `${name}_${type.precision <= NARROW_PRECISION ? NARROW_PRECISION : 38}_${type.scale}`;
}

/** Calls one that checks its result against the precision. */
export function toDecimal(name: string, sql: string, type: DecimalType): string {
  return `${decimalFunction(name, type)}(${sql}, ${type.precision})::${kernelType(type)}`;
}

/** Converts the SQL of a `numeric` to a type that is `numeric` or `decimal`. */
export function fromNumeric(sql: string, type: SqlType): string {
  return type.kind === 'decimal' ? toDecimal('pg_to_decimal', sql, type) : sql;
}
