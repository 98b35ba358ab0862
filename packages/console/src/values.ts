// Values come as PostgreSQL's text for them.

export function isNumeric(type: string): boolean {
  return /^(smallint|integer|bigint|real|double precision|numeric(\(.*\))?)$/.test(type);
}

export const isMoment = (type: string): boolean => /^(date|time(stamp)?(\(\d\))? with(out)? time zone)$/.test(type);

const MOMENT = /^(?:(\d{4,6})(-\d\d-\d\d))? ?(\d\d:[\d:.]+)?(?:([+-]\d\d)(:\d\d)?(?::\d\d)?)?( BC)?$/;

/** Milliseconds since 1970, whatever the browser's time zone. One with no zone is in UTC, and a time is on the first day. */
export function millisecondsOf(text: string): number {
  const parts = MOMENT.exec(text);
  if (!parts) return Number(text.replace('infinity', 'Infinity'));
  const [, year = '1970', day = '-01-01', time = '00:00', hours = '+00', minutes = ':00', era] = parts;
  const signed = era ? 1 - Number(year) : Number(year);
  return Date.parse(
    `${signed < 0 ? '-' : '+'}${`${Math.abs(signed)}`.padStart(6, '0')}${day}T${time}${hours}${minutes}`,
  );
}

const DAYS: Readonly<Record<string, number>> = { year: 360, mon: 30, day: 1 };

/** Of an interval, with months of 30 days, as PostgreSQL compares them. */
export function secondsOf(text: string): number {
  const parts = [...text.matchAll(/(-?\d+) (year|mon|day)/g)];
  const days = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (DAYS[unit] ?? 0), 0);
  const [, sign = '', hours = 0, minutes = 0, seconds = 0] = /(-?)(\d+):(\d+):([\d.]+)/.exec(text) ?? [];
  return 86_400 * days + (sign ? -1 : 1) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
}
