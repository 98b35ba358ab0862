// Values come as PostgreSQL's text for them.

export function isNumeric(type: string): boolean {
  return /^(smallint|integer|bigint|real|double precision|numeric(\(.*\))?)$/.test(type);
}

export const isMoment = (type: string): boolean => /^(date|time)/.test(type) && !type.endsWith('[]');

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
