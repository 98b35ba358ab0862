import { ColonnadeError, type query } from '@colonnade/protocol';

/** A plain object is sent as JSON. */
export type Value = null | boolean | number | bigint | string | Date | Uint8Array | readonly Value[] | object;

/** From the narrowest to the widest. */
const NUMBER_TYPES = ['integer', 'bigint', 'numeric', 'double precision'];

export function toParameter(value: Value, index: number): query.Parameter {
  return { text: toText(value, `parameter $${index + 1}`) ?? undefined, type: typeOf(value) };
}

/** PostgreSQL's text for the value, with nothing lost. `what` names the value in an error. */
export function toText(value: unknown, what: string): string | null {
  if (value === null) return null;
  if (typeof value === 'string') return wellFormed(value, what);
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (value instanceof Date) return dateText(value, what);
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`;
  if (Array.isArray(value)) return `{${Array.from(value, (element) => elementText(element, what)).join(',')}}`;
  if (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return jsonText(value, what);
  }
  const kind = typeof value === 'object' ? `a ${value.constructor.name}` : typeof value;
  throw new ColonnadeError('22023', `${what} is ${kind}, which has no SQL value`, { hint: 'Use null for NULL.' });
}

export function wellFormed(text: string, what: string): string {
  if (text.isWellFormed()) return text;
  throw new ColonnadeError('22021', `${what} has half of a surrogate pair, which UTF-8 cannot encode`);
}

function dateText(date: Date, what: string): string {
  if (Number.isNaN(date.getTime())) throw new ColonnadeError('22007', `${what} is an invalid Date`);
  const year = date.getUTCFullYear();
  const rest = date.toISOString().slice(-'-01-01T00:00:00.000Z'.length, -1).replace('T', ' ');
  return `${String(year > 0 ? year : 1 - year).padStart(4, '0')}${rest}+00${year > 0 ? '' : ' BC'}`;
}

function elementText(element: unknown, what: string): string {
  if (Array.isArray(element))
    throw new ColonnadeError('0A000', `${what} is an array of arrays, which is not supported`);
  const text = toText(element, `an element of ${what}`);
  return text === null ? 'NULL' : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function jsonText(value: object, what: string): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    throw new ColonnadeError('22023', `${what} cannot be written as JSON: ${(error as Error).message}`);
  }
}

/** A value has the type of the literal that spells it. Text has none, so it serves for any type. */
function typeOf(value: Value): string {
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? 'bigint' : 'numeric';
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return 'double precision';
    return (value | 0) === value ? 'integer' : Number.isSafeInteger(value) ? 'bigint' : 'numeric';
  }
  if (value instanceof Date) return 'timestamptz';
  if (value instanceof Uint8Array) return 'bytea';
  return Array.isArray(value) ? arrayType(value) : '';
}

function arrayType(elements: readonly Value[]): string {
  const types = [...new Set(elements.filter((element) => element !== null).map(typeOf))];
  const numbers = types.every((type) => NUMBER_TYPES.includes(type));
  const element = numbers ? NUMBER_TYPES.findLast((type) => types.includes(type)) : types.length === 1 && types[0];
  return element ? `${element}[]` : '';
}
