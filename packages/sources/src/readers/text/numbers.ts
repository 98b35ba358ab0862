import { matches, type Spelling, type Verdict } from './spelling.ts';

const SPACES = String.raw` \x{a0}\x{202f}`;
const grouped = (mark: string): string => String.raw`[1-9]\d{0,2}(?:[${mark}${SPACES}]\d{3})+`;
const WITH_POINT = String.raw`[+-]?${grouped(',')}(?:\.\d+)?`;
const WITH_COMMA = String.raw`[+-]?(?:\d+|${grouped('.')})(?:,\d+)?(?:[eE][+-]?\d+)?`;

const POINT: Verdict = {
  respell: (value) => `if(${matches(value, WITH_POINT)}, regexp_replace(${value}, '[,${SPACES}]', '', 'g'), ${value})`,
};

const COMMA: Verdict = {
  respell: (value) =>
    `if(${matches(value, WITH_COMMA)}, replace(regexp_replace(${value}, '[.${SPACES}]', '', 'g'), ',', '.'), ${value})`,
};

/** It has no comma, and no space of any kind. */
function isUnmarked(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte === 0x2c || byte <= 0x20 || byte > 0x7e) return false;
  }
  return start < end;
}

export const NUMBERS: Spelling = {
  settledOverLoad: false,

  quickTest: ({ decimalMark }, delimiter) => (decimalMark || delimiter === ';' ? undefined : isUnmarked),

  forms: (value) => ({
    whole: matches(value, String.raw`[+-]?\d+`),
    eitherPoint: matches(value, String.raw`[+-]?[1-9]\d{0,2}\.\d{3}`),
    point: matches(value, String.raw`[+-]?\d*\.?\d+(?:[eE][+-]?\d+)?`),
    eitherComma: matches(value, String.raw`[+-]?[1-9]\d{0,2},\d{3}`),
    groupedPoint: `contains(${value}, '.') AND ${matches(value, WITH_POINT)}`,
    comma: `contains(${value}, ',') AND ${matches(value, WITH_COMMA)}`,
    // On their own these prove nothing: they may be addresses or telephone numbers.
    groups: matches(value, `${WITH_POINT}|${WITH_COMMA}`),
  }),

  decide({ whole, eitherPoint, point, eitherComma, groupedPoint, comma, groups }, { decimalMark }, delimiter) {
    if (!(eitherPoint || point || eitherComma || groupedPoint || comma || groups)) return undefined;
    if (decimalMark) return decimalMark === 'point' ? POINT : COMMA;
    if (point || groupedPoint) return !comma && (groupedPoint || eitherComma || groups) ? POINT : undefined;
    // Where commas separate the fields, "1,2" is more likely a list.
    if (comma && delimiter !== ',') return COMMA;
    const ambiguous = eitherComma ? 'eitherComma' : eitherPoint && delimiter === ';' ? 'eitherPoint' : undefined;
    if (!ambiguous || comma) return undefined;
    return {
      ambiguous,
      problem: 'could have a decimal mark or a mark between thousands',
      hint: 'Give --decimal-mark point or --decimal-mark comma.',
      // Among whole numbers, 1,204 may also be a list of two.
      mayBeText: Boolean(whole) && delimiter === ',',
    };
  },
};
