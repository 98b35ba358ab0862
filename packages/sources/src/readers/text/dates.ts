import { matches, type Spelling } from './spelling.ts';

const HYPHEN = 0x2d;
const MONTH =
  '(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const TIME = String.raw`((?:,? +|T)\d.*)?`;
const YEAR_LAST = String.raw`(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)${TIME}`;
const YEAR_FIRST = String.raw`(\d{4})[/.-](\d\d?)[/.-](\d\d?)${TIME}`;
const SHORT_YEAR_FIRST = String.raw`(\d\d)[/.-](\d\d?)[/.-](\d\d?)${TIME}`;
const NAME_SECOND = String.raw`(\d\d?)\.?[ -](${MONTH})\.?[ -](\d{4})${TIME}`;
const NAME_FIRST = String.raw`(${MONTH})\.? (\d\d?),? (\d{4})${TIME}`;

const group = (value: string, pattern: string, index: number): string =>
  `regexp_extract(${value}, '^${pattern}$', ${index})`;

const startsAsIso = (bytes: Uint8Array, start: number, end: number): boolean =>
  end - start >= 10 && bytes[start + 4] === HYPHEN && bytes[start + 7] === HYPHEN;

export const DATES: Spelling = {
  settledOverLoad: true,

  quickTest: () => startsAsIso,

  forms(value) {
    const [first, second] = [1, 2].map((index) => `CAST(${group(value, YEAR_LAST, index)} AS INTEGER)`);
    const yearLast = (condition: string): string => `CASE WHEN ${matches(value, YEAR_LAST)} THEN ${condition} END`;
    return {
      spacedZone: matches(value, String.raw`\d{4}-\d\d-\d\d[ T][\d:.]+(?: [+-]\d.*| ?GMT.*| Z| ?(?i:[ap]m))`),
      isoDate: matches(value, String.raw`\d{4}-\d\d-\d\d${TIME}`),
      // Such as a bank's sort code, or a version.
      dateOrCode: matches(value, String.raw`\d\d?[.-]\d\d?[.-]\d\d`),
      shortYear: yearLast(`length(${group(value, YEAR_LAST, 3)}) = 2`),
      dayFirst: yearLast(`${first} > 12`),
      monthFirst: yearLast(`${second} > 12`),
      eitherOrder: yearLast(`${first} <> ${second}`),
      clearDate: matches(value, [YEAR_LAST, YEAR_FIRST, NAME_SECOND, NAME_FIRST].join('|')),
    };
  },

  decide({ spacedZone, dateOrCode, shortYear, dayFirst, monthFirst, eitherOrder, clearDate }, { dateFormat }) {
    if (!(spacedZone || dateOrCode || shortYear || dayFirst || monthFirst || eitherOrder || clearDate))
      return undefined;
    const hint = 'Give --date-format DMY or --date-format MDY, or write dates as 2024-01-31.';
    if ((shortYear || dateOrCode) && !dateFormat) {
      const problem = 'does not show which part is the year';
      return { ambiguous: shortYear ? 'shortYear' : 'dateOrCode', problem, hint, mayBeText: !shortYear };
    }
    if (dateFormat !== 'dmy' && dateFormat !== 'mdy') {
      if (dayFirst && monthFirst) {
        return { ambiguous: 'monthFirst', problem: 'has the month first, and other dates have the day first', hint };
      }
      if (eitherOrder && !dayFirst && !monthFirst) {
        return { ambiguous: 'eitherOrder', problem: 'could have the day or the month first', hint };
      }
    }
    const day = dateFormat === 'dmy' || (dateFormat !== 'mdy' && Boolean(dayFirst));
    return { respell: (value) => inIso(value, day, dateFormat === 'ymd') };
  },
};

function inIso(value: string, dayFirst: boolean, shortYearFirst: boolean): string {
  const when = (pattern: string, year: number, month: number, day: number, named = false): string => {
    const [y, m, d, time] = [year, month, day, 4].map((index) => group(value, pattern, index));
    // As in PostgreSQL, a year of two digits is between 1970 and 2069.
    const century = `CASE WHEN length(${y}) = 4 THEN '' WHEN ${y} < '70' THEN '20' ELSE '19' END`;
    const number = named ? `CAST(month(strptime(left(${m}, 3), '%b')) AS VARCHAR)` : m;
    const date = `${century} || ${y} || '-' || lpad(${number}, 2, '0') || '-' || lpad(${d}, 2, '0')`;
    return `WHEN ${matches(value, pattern)} THEN ${date} || ${in24Hours(withOffset(`ltrim(${time}, ',')`))}`;
  };
  const yearLast = dayFirst ? when(YEAR_LAST, 3, 2, 1) : when(YEAR_LAST, 3, 1, 2);
  const named = `${when(NAME_SECOND, 3, 2, 1, true)} ${when(NAME_FIRST, 3, 1, 2, true)}`;
  const short = shortYearFirst ? when(SHORT_YEAR_FIRST, 1, 2, 3) : '';
  return `CASE ${short} ${yearLast} ${when(YEAR_FIRST, 1, 2, 3)} ${named} ELSE ${value} END`;
}

/** As Ruby, Go and git write it, an offset has a space before it and perhaps the zone's name after. */
function withOffset(time: string): string {
  const zoned = String.raw`regexp_replace(${time}, '(\d) ([+-]\d\d(?::?\d\d)?)(?: [A-Z]{3,5})?$', '\1\2')`;
  return String.raw`regexp_replace(${zoned}, '(\d) (?:GMT|Z)$', '\1Z')`;
}

function in24Hours(time: string): string {
  const parsed = `try_strptime(trim(${time}), ['%I:%M %p', '%I:%M:%S %p'])`;
  return `if(${time} ILIKE '%m', coalesce(strftime(${parsed}, ' %H:%M:%S'), ${time}), ${time})`;
}
