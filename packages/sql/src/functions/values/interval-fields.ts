import { INTERVAL } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { parseValue } from './text.ts';

/** The bits of an interval's type modifier, least field first, with the step that each keeps of the value. */
const FIELDS = [
  { bit: 1 << 12, unit: 'second', months: 1n, days: 1n, microseconds: 1n },
  { bit: 1 << 11, unit: 'minute', months: 1n, days: 1n, microseconds: 60_000_000n },
  { bit: 1 << 10, unit: 'hour', months: 1n, days: 1n, microseconds: 3_600_000_000n },
  { bit: 1 << 3, unit: 'day', months: 1n, days: 1n, microseconds: 0n },
  { bit: 1 << 1, unit: 'month', months: 1n, days: 0n, microseconds: 0n },
  { bit: 1 << 2, unit: 'year', months: 12n, days: 0n, microseconds: 0n },
] as const;
const MINUTE_TO_SECOND = FIELDS[0].bit | FIELDS[1].bit;

/** `interval '90' day`: the least field is the unit of a bare number, and all below it is dropped. */
export function intervalWithFields(text: string, fields: number, precision: number | undefined): string {
  const least = FIELDS.find((field) => fields & field.bit);
  if (!least || precision !== undefined) throw unsupported('a precision on an interval');
  const clocked = fields === MINUTE_TO_SECOND ? text.replace(/(?<![\d:])\d+:\d+(?![\d:.])/, '0:$&') : text;
  const endsInNumber = /(^|\s)[+-]?[\d.]+$/.test(text.trim());
  const value = parseValue(endsInNumber ? `${clocked} ${least.unit}` : clocked, INTERVAL, 'UTC');
  const steps = [least.months, least.days, least.microseconds];
  const parts = String(value).split(' ').map(BigInt);
  const kept = parts.map((part, index) => (steps[index] ? part - (part % steps[index]) : 0n));
  return kept.join(' ');
}
