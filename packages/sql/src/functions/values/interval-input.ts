import { ColonnadeError } from '@colonnade/protocol';
import { DAY, HOUR, MINUTE, SECOND } from './calendar.ts';
import { invalidSyntax } from './errors.ts';
import { roundHalfEven } from './float.ts';
import { type Interval, intervalFits, negateInterval } from './interval.ts';

interface Unit {
  readonly field: keyof Interval;
  readonly size: bigint;
}

const SPELLINGS: readonly [string, keyof Interval, bigint][] = [
  ['microsecond microseconds us usec usecs usecond useconds', 'time', 1n],
  ['millisecond milliseconds ms msec msecs msecond mseconds', 'time', 1000n],
  ['second seconds s sec secs', 'time', SECOND],
  ['minute minutes m min mins', 'time', MINUTE],
  ['hour hours h hr hrs', 'time', HOUR],
  ['day days d', 'days', 1n],
  ['week weeks w', 'days', 7n],
  ['month months mon mons', 'months', 1n],
  ['year years y yr yrs', 'months', 12n],
  ['decade decades dec decs', 'months', 120n],
  ['century centuries c cent', 'months', 1200n],
  ['millennium millennia millenniums mil mils', 'months', 12_000n],
];
const UNITS = new Map(
  SPELLINGS.flatMap(([names, field, size]) => {
    const unit: Unit = { field, size };
    return names.split(' ').map((name) => [name, unit] as const);
  }),
);

const MAX_LENGTH = 256;
const TOKEN = /[+-]? *(?:\d+:\d+(?::\d+)?(?:\.\d*)?|\d+-\d+|\d+\.?\d*|\.\d+)|[a-z]+|[^ \t-\r,@]/g;
const ISO_8601 = /^P(?!$)((?:-?[\d.]+[YMWD])*)(?:T((?:-?[\d.]+[HMS])*))?$/;

class IntervalReader {
  readonly total = { months: 0n, days: 0n, time: 0n };
  private readonly seen = new Set<Unit>();

  constructor(private readonly text: string) {}

  /** A fraction spills into the smaller fields, but that of a year stops at months. */
  add(quantity: string, name: string): void {
    const unit = UNITS.get(name);
    const [, sign, whole = '', decimals = ''] = /^([+-]?) *(\d*)(?:\.(\d*))?$/.exec(quantity) ?? [];
    if (!unit || this.seen.has(unit) || whole + decimals === '') throw this.malformed();
    this.seen.add(unit);
    this.total[unit.field] += BigInt(`${sign}0${whole}`) * unit.size;
    const fraction = Number(`${sign}0.${decimals}`) * Number(unit.size);
    if (unit.field === 'time') this.addMicroseconds(fraction);
    else if (unit.field === 'days') this.addDays(fraction);
    else if (unit.size === 1n) this.addDays(fraction * 30);
    else this.total.months += BigInt(roundHalfEven(fraction));
  }

  addClock(token: string): void {
    const sign = token.startsWith('-') ? '-' : '';
    const parts = token.replace(/^[+-] */, '').split(':');
    if (parts.length === 2 && token.includes('.')) parts.unshift('0');
    const [hours, minutes, seconds = '0'] = parts;
    if (Number(minutes) > 59 || Number(seconds) >= 61) throw this.overflow();
    this.add(sign + hours, 'hour');
    this.add(sign + minutes, 'minute');
    this.add(sign + seconds, 'second');
  }

  addYearsAndMonths(token: string): void {
    const cut = token.lastIndexOf('-');
    if (Number(token.slice(cut + 1)) > 11) throw this.overflow();
    this.add(token.slice(0, cut), 'year');
    this.add(token.slice(token.startsWith('-') ? cut : cut + 1), 'month');
  }

  malformed(): ColonnadeError {
    return invalidSyntax('interval', this.text, '22007');
  }

  overflow(): ColonnadeError {
    return new ColonnadeError('22015', `interval field value out of range: "${this.text}"`);
  }

  private addDays(days: number): void {
    this.total.days += BigInt(Math.trunc(days));
    this.addMicroseconds((days % 1) * Number(DAY));
  }

  private addMicroseconds(count: number): void {
    this.total.time += BigInt(Math.trunc(count) + (Math.abs(count % 1) > 0.5 ? Math.sign(count) : 0));
  }
}

function readIso(reader: IntervalReader, [, date = '', time = '']: readonly string[]): Interval {
  for (const [, quantity = '', unit = ''] of date.toLowerCase().matchAll(/([^a-z]+)(.)/g)) {
    reader.add(quantity, unit === 'm' ? 'month' : unit);
  }
  for (const [, quantity = '', unit = ''] of time.toLowerCase().matchAll(/([^a-z]+)(.)/g)) reader.add(quantity, unit);
  return reader.total;
}

/** A bare number counts days if a clock or hours follow it. */
function countsDays([next = '', unit = '']: readonly string[]): boolean {
  return next.includes(':') || (/\d/.test(next) && UNITS.get(unit) === UNITS.get('hour'));
}

function readWords(reader: IntervalReader, tokens: string[]): Interval {
  const ago = tokens.at(-1) === 'ago' && tokens.pop();
  if (tokens.length === 0) throw reader.malformed();
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (/\d:/.test(token)) reader.addClock(token);
    else if (/\d-/.test(token)) reader.addYearsAndMonths(token);
    else if (countsDays(tokens)) reader.add(token, 'day');
    else reader.add(token, tokens.shift() ?? (ago || 'second'));
  }
  return ago ? negateInterval(reader.total) : reader.total;
}

export function parseInterval(text: string): Interval {
  const reader = new IntervalReader(text);
  if (text.length > MAX_LENGTH) throw reader.malformed();
  const iso = ISO_8601.exec(text);
  const tokens = Array.from(text.toLowerCase().matchAll(TOKEN), ([token]) => token.trimStart());
  const interval = iso ? readIso(reader, iso) : readWords(reader, tokens);
  if (!intervalFits(interval)) throw reader.overflow();
  return interval;
}
