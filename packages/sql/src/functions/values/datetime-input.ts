import { ColonnadeError } from '@colonnade/protocol';
import {
  checkedDate,
  checkedTimestamp,
  DAY,
  daysInMonth,
  daysOf,
  HOUR,
  INFINITE_DATE,
  INFINITE_TIMESTAMP,
  MINUTE,
  SECOND,
} from './calendar.ts';
import { datetimeOverflow, invalidSyntax } from './errors.ts';
import { roundHalfEven } from './float.ts';
import { trimSpaces } from './spaces.ts';
import { findTimeZone, isZoneAbbreviation, type TimeZone, toInstant } from './time-zone.ts';

const MAX_LENGTH = 128;
const MONTH =
  /^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)$/;
const NOISE = /^(at|on|sun(day)?|mon(day)?|tue(s|sday)?|wed(s|nesday)?|thu(r|rs|rsday)?|fri(day)?|sat(urday)?)$/;
const TOKEN = new RegExp(
  [
    /(?<clock>\d+:\d+(?::\d+)?(?:\.\d*)?)/,
    /(?<date>\d+(?<mark>[-/.])(?:\d+|[a-z]+)\k<mark>\d+|[a-z]+[-/.]\d+[-/.]\d+|\d{4}[-.]\d{3}\b)/,
    /(?<number>\d+(?:\.\d+)?)/,
    /(?<offset>[+-] *\d+(?::\d+){0,2})/,
    /(?<zone>[a-z]+\/[\w/+-]+|(?:utc|gmt)[+-][\d:]+|[a-z]{3}\d[a-z]{3})/,
    /(?<=\d ?|^)t(?=\d+:|\d{4}(?:\d\d)?(?![\d-]))/,
    /(?<word>[a-z]+)/,
    /(?<other>[^ \t-\r,])/,
  ]
    .map((part) => part.source)
    .join('|'),
  'g',
);

/** The fields of a date and time as written. Where their order is in doubt it is month, day, year. */
class Fields {
  private numbers: string[] = [];
  private month: number | undefined;
  private clock: readonly string[] | undefined;
  private readonly words = new Set<string>();
  zone: TimeZone | undefined;

  constructor(
    private readonly text: string,
    private readonly type: string,
  ) {
    if (text.length > MAX_LENGTH) throw this.malformed();
    for (const { groups = {} } of text.toLowerCase().matchAll(TOKEN)) {
      const { clock, date, number, offset, zone, word, other } = groups;
      if (clock) this.setClock(clock);
      if (date && this.clock) throw this.malformed();
      if (date) for (const part of date.split(/[-/.]/)) /\d/.test(part) ? this.numbers.push(part) : this.addWord(part);
      if (number) this.addNumber(number);
      if (offset) this.setOffset(offset);
      if (zone) this.setZone(findTimeZone(zone));
      if (word) this.addWord(word);
      if (other) throw this.malformed();
    }
  }

  get hasDate(): boolean {
    return this.numbers.length > 0 || this.month !== undefined;
  }

  date(): bigint {
    const [written, month, day] = this.yearMonthDay();
    const bc = this.words.has('bc');
    let year = Number(written);
    if (written.length <= 2 && !bc) year += year < 70 ? 2000 : 1900;
    if (year === 0 || year >= 2 ** 31) throw this.overflow();
    if (bc) year = 1 - year;
    if (month === undefined) return daysOf({ year, month: 1, day });
    if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) throw this.overflow();
    return daysOf({ year, month, day });
  }

  time(): bigint {
    if (!this.clock && this.type === 'time') throw this.malformed();
    const [written = 0, minute = 0, second = 0, fraction = 0] = (this.clock ?? []).map(Number);
    const twelveHour = this.words.has('am') || this.words.has('pm');
    if (written > (twelveHour ? 12 : 24) || minute > 59 || second > 60) throw this.overflow();
    const hour = twelveHour ? (written % 12) + (this.words.has('pm') ? 12 : 0) : written;
    const time =
      BigInt(hour) * HOUR + BigInt(minute) * MINUTE + BigInt(second) * SECOND + BigInt(roundHalfEven(fraction * 1e6));
    if (time > DAY) throw this.overflow();
    return time;
  }

  /** With no month, the day is that of the year. */
  private yearMonthDay(): [string, number | undefined, number] {
    const [a, b, c, extra] = this.numbers;
    if (a === undefined || b === undefined || (this.month ? c : extra) !== undefined) throw this.malformed();
    if (this.month) return a.length > 2 ? [a, this.month, Number(b)] : [b, this.month, Number(a)];
    if (c !== undefined) return a.length > 2 ? [a, Number(b), Number(c)] : [c, Number(a), Number(b)];
    if (a.length <= 2 || b.length !== 3 || Number(b) < 1 || Number(b) > 366) throw this.malformed();
    return [a, undefined, Number(b)];
  }

  private setClock(clock: string): void {
    if (this.clock) throw this.malformed();
    const [whole = '', fraction] = clock.split('.');
    const parts = whole.split(':');
    if (parts.length === 2) fraction === undefined ? parts.push('0') : parts.unshift('0');
    this.clock = [...parts, `0.${fraction ?? 0}`];
  }

  private addNumber(number: string): void {
    const dateDone = this.type === 'time' || this.numbers.length + (this.month ? 1 : 0) >= 3;
    const [, hour, minute, second = '00'] = /^(\d\d)(\d\d)(\d\d(?:\.\d+)?)?$/.exec(number) ?? [];
    if (dateDone && hour) this.setClock(`${hour}:${minute}:${second}`);
    else if (dateDone || number.includes('.')) throw this.malformed();
    else if (number.length < 6 || this.hasDate) this.numbers.push(number);
    else {
      const [year, month, day] = [number.slice(0, -4), number.slice(-4, -2), number.slice(-2)];
      this.numbers = year.length > 2 ? [year, month, day] : [month, day, year];
    }
  }

  private addWord(word: string): void {
    if (MONTH.test(word) && !this.month) {
      this.month = 'jan feb mar apr may jun jul aug sep oct nov dec'.indexOf(word.slice(0, 3)) / 4 + 1;
    } else if ((word === 'ad' || word === 'bc') && this.hasDate) this.addMarker(word, 'ad', 'bc');
    else if ((word === 'am' || word === 'pm') && this.clock) this.addMarker(word, 'am', 'pm');
    else if (word === 'allballs') {
      this.setClock('00:00');
      this.setZone(() => 0n);
    } else if (isZoneAbbreviation(word)) this.setZone(findTimeZone(word));
    else if (!NOISE.test(word)) throw this.malformed();
  }

  private addMarker(word: string, ...rivals: string[]): void {
    if (rivals.some((rival) => this.words.has(rival))) throw this.malformed();
    this.words.add(word);
  }

  private setOffset(written: string): void {
    if (!this.hasDate && !this.clock) throw this.malformed();
    const digits = written.slice(1).trim();
    const parts = /^\d{3,}$/.test(digits) ? [digits.slice(0, -2), digits.slice(-2)] : digits.split(':');
    const [hours = 0n, minutes = 0n, seconds = 0n] = parts.map(BigInt);
    if (hours > 15n || minutes > 59n || seconds > 59n) {
      throw new ColonnadeError('22009', `time zone displacement out of range: "${this.text}"`);
    }
    const offset = hours * HOUR + minutes * MINUTE + seconds * SECOND;
    this.setZone(() => (written.startsWith('-') ? -offset : offset));
  }

  private setZone(zone: TimeZone): void {
    if (this.zone) throw this.malformed();
    this.zone = zone;
  }

  private malformed(): ColonnadeError {
    return invalidSyntax(this.type, this.text, '22007');
  }

  private overflow(): ColonnadeError {
    return datetimeOverflow(`date/time field value out of range: "${this.text}"`);
  }
}

/** The value of a word that stands for a whole date, in units of the type's infinity. */
function specialValue(text: string): bigint | undefined {
  const word = trimSpaces(text).toLowerCase();
  if (word === 'infinity' || word === '+infinity') return 1n;
  return word === '-infinity' ? -1n : word === 'epoch' ? 0n : undefined;
}

export function parseDate(text: string): bigint {
  const special = specialValue(text);
  if (special !== undefined) return special * INFINITE_DATE;
  const fields = new Fields(text, 'date');
  fields.time();
  return checkedDate(fields.date());
}

export function parseTime(text: string): bigint {
  const fields = new Fields(text, 'time');
  if (fields.hasDate) fields.date();
  return fields.time();
}

/** Given a zone for text that names none, this reads a `timestamptz`. */
export function parseTimestamp(text: string, zone?: TimeZone): bigint {
  const special = specialValue(text);
  if (special !== undefined) return special * INFINITE_TIMESTAMP;
  const fields = new Fields(text, zone ? 'timestamp with time zone' : 'timestamp');
  const local = fields.time() + fields.date() * DAY;
  return zone ? toInstant(local, fields.zone ?? zone) : checkedTimestamp(local);
}
