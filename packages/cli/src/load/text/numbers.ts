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

export const NUMBERS: Spelling = {
  settledOverLoad: false,

  isUsual(value, { decimalMark }, delimiter) {
    if (decimalMark || delimiter === ';') return 'false';
    return `${value} <> '' AND NOT contains(${value}, ',') AND NOT contains(${value}, ' ') AND strlen(${value}) = length(${value})`;
  },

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

  decide({ eitherPoint, point, eitherComma, groupedPoint, comma, groups }, { decimalMark }, delimiter) {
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
    };
  },
};
