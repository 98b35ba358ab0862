// How the values of parameters are read and shown.
import { ColonnadeError, present } from '@colonnade/protocol';

export type ValueType =
  | { readonly kind: 'bool' | 'string' }
  | { readonly kind: 'enum'; readonly values: readonly string[] }
  | { readonly kind: 'integer' | 'real'; readonly min: number; readonly max: number; readonly unit?: Unit | undefined };

type Unit = 'B' | 'kB' | '8kB' | 'ms' | 's';
type Units = Readonly<Record<string, number>>;

/** Each from the largest down. */
const SIZES: Units = { TB: 2 ** 40, GB: 2 ** 30, MB: 2 ** 20, kB: 2 ** 10, B: 1 };
const TIMES: Units = { d: 86_400_000, h: 3_600_000, min: 60_000, s: 1000, ms: 1, us: 0.001 };
const MEASURES: Readonly<Record<Unit, readonly [Units, number]>> = {
  B: [SIZES, 1],
  kB: [SIZES, 1024],
  '8kB': [SIZES, 8192],
  ms: [TIMES, 1],
  s: [TIMES, 1000],
};

export const BOOL: ValueType = { kind: 'bool' };
export const STRING: ValueType = { kind: 'string' };
export const oneOf = (values: string): ValueType => ({ kind: 'enum', values: values.split(' ') });
export const integer = (min: number, max = 2 ** 31 - 1, unit?: Unit): ValueType => ({
  kind: 'integer',
  min,
  max,
  unit,
});
export const real = (min: number, max = Number.MAX_VALUE, unit?: Unit): ValueType => ({ kind: 'real', min, max, unit });
export const MILLISECONDS = integer(0, undefined, 'ms');

export function single(values: readonly string[]): string {
  if (values.length > 1) throw new ColonnadeError('22023', 'this parameter takes only one value');
  return present(values[0]);
}

/** Gives the value as `pg_settings` has it. */
export function readValue(name: string, type: ValueType, text: string): string {
  const value = valueOfType(type, text);
  if (value === undefined) {
    const hint = type.kind === 'enum' ? `Available values: ${type.values.join(', ')}.` : undefined;
    if (type.kind === 'bool') throw new ColonnadeError('22023', `parameter "${name}" requires a Boolean value`);
    throw new ColonnadeError('22023', `invalid value for parameter "${name}": "${text}"`, { hint });
  }
  if (typeof value === 'string' || !('min' in type)) return String(value);
  if (value >= type.min && value <= type.max) return numberText(type, value);
  const range = `${numberText(type, type.min)} .. ${numberText(type, type.max)}`;
  throw new ColonnadeError('22023', `${value} is outside the valid range for parameter "${name}" (${range})`);
}

function valueOfType(type: ValueType, text: string): string | number | undefined {
  const word = text.toLowerCase();
  if (type.kind === 'enum')
    return type.values.find((value) => value === word || (value === switchOf(word) && type.values.includes('on')));
  if (!('min' in type)) return type.kind === 'bool' ? switchOf(word) : text;
  const [, amount, unit] =
    /^([-+]?(?:0x[\da-f]+|(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?))\s*([a-z]*)$/i.exec(text.trim()) ?? [];
  const [units, base] = type.unit ? MEASURES[type.unit] : [{} as Units, 1];
  const isOctal = type.kind === 'integer' && /^0[0-7]+$/.test(amount ?? '');
  const value = (isOctal ? Number(`0o${amount}`) : Number(amount)) * (unit ? Number(units[unit]) / base : 1);
  if (Number.isNaN(value)) return undefined;
  if (type.kind === 'real') return value;
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

function switchOf(word: string): string | undefined {
  if (/^(on|1|t|tr|tru|true|y|ye|yes)$/.test(word)) return 'on';
  return /^(of|off|0|f|fa|fal|fals|false|n|no)$/.test(word) ? 'off' : undefined;
}

/** A real has six digits, as C's `%g` gives. */
export function numberText({ kind }: ValueType, value: number): string {
  if (kind === 'integer') return String(value);
  const rounded = Number(value.toPrecision(6));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  return isPlain ? String(rounded) : rounded.toExponential().replace(/([-+])(\d)$/, '$10$2');
}

/** As SHOW has it: in the largest unit that leaves no fraction. */
export function withUnit(type: ValueType | undefined, value: string): string {
  if (!type || !('min' in type) || !type.unit || Number(value) <= 0) return value;
  const [units, base] = MEASURES[type.unit];
  const amount = Number(value) * base;
  const [unit, size] = Object.entries(units).find(([, some]) => amount % some === 0) ?? ['us', 0.001];
  return `${numberText(type, amount / size)}${unit}`;
}
