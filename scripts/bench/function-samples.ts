// The arguments that `functions` gives to each entry of the function table.
import { type SqlType, typeName } from '@colonnade/catalog';
import { type Definition, parseTypeName } from '@colonnade/sql';

const MOMENT = "timestamp '2001-02-03 04:05:06' + n * interval '37 hours 11 seconds'";
const DOCUMENT = `'{"a": ' || n || ', "b": [1, 2, "x"], "c": {"d": "some text ' || n || '"}}'`;

/** By kind of type: a column, as SQL of the row's number `n`, and a constant. */
const SAMPLES: Readonly<Record<string, readonly [string, string]>> = {
  boolean: ['n % 3 = 0', 't'],
  smallint: ['1 + n % 100', '2'],
  integer: ['1 + n % 100', '2'],
  bigint: ['1 + n % 20', '2'],
  real: ['(1 + n % 997) / 1000.0', '0.5'],
  double: ['(1 + n % 997) / 1000.0', '0.5'],
  decimal: ['(101 + n % 997) / 100.0', '1.50'],
  text: ["'https://www.Site' || n % 89 || '.example/some/path?item=' || n", '/'],
  char: ["'word' || n", 'word'],
  date: [MOMENT, '2020-02-03'],
  time: [MOMENT, '04:05'],
  timetz: [`(${MOMENT})::time`, '04:05+02'],
  timestamp: [MOMENT, '2020-02-03 04:05'],
  timestamptz: [MOMENT, '2020-02-03 04:05'],
  interval: ["n * interval '7 minutes'", '1 day'],
  bytea: ["convert_to('some bytes ' || n, 'UTF8')", 'ab'],
  uuid: ['md5(n::text)', '00000000-0000-0000-0000-000000000001'],
  json: [DOCUMENT, '{"a": 1}'],
  jsonb: [DOCUMENT, '{"a": 1}'],
  jsonpath: ["'$.a'", '$.a'],
  inet: ["'10.1.' || n % 250 || '.' || n % 7", '10.1.2.3/8'],
  cidr: ["'10.1.' || n % 250 || '.0/24'", '10/8'],
  macaddr: ["'1:2:3:4:5:' || n % 90", '1:2:3:4:5:6'],
  money: ['n', '1.5'],
  int4range: ['int4range(n, n + 9)', '[1,50)'],
};

/** Texts for the functions that take no others, by position. `n` in one makes it a column. */
const TEXTS: readonly (readonly [RegExp, ...(string | undefined)[]])[] = [
  [/^(extract|date_part)\(text, time(tz)?\)/, 'hour'],
  [/^(extract|date_part|date_trunc)\(/, 'day', undefined, 'UTC'],
  [/^timezone\(/, 'Europe/London'],
  [/^(date_add|date_subtract|make_timestamptz)\(/, ...Array(7).fill('UTC')],
  [/^regexp_replace\(/, undefined, '([a-z]+)[0-9]+', '\\1', 'g', undefined, 'g'],
  [/^(regexp_|substring\(|!?~\*?\()/, undefined, '[a-z]+[0-9]+', 'i', 'i', 'i', 'i'],
  [/^!?~~/, undefined, '%ite1%'],
  [/^to_char\((time|interval)/, undefined, 'YYYY-MM-DD HH24:MI'],
  [/^to_char\(/, undefined, '9,999.99'],
  [/^to_(date|timestamp)\(/, "(1000 + n) || '-02-03'", 'YYYY-MM-DD'],
  [/^to_number\(/, "n || ''", '99999'],
  [/^(encode|decode)\(/, "md5(n || '')", 'hex'],
  [/^convert/, undefined, 'UTF8', 'UTF8'],
  [/^parse_ident\(/, "'a.b' || n"],
  [/^\w+range\(/, "left('empty' || n, 5)", undefined, '[]'],
  [/^jsonb?_|^[-#]>|^\?/, undefined, 'a', 'a'],
];

const STAND_INS: Readonly<Record<string, string>> = { anyarray: 'integer[]', anyrange: 'int4range' };

export interface Sample {
  readonly type: SqlType;
  /** SQL of `n` for a column, and otherwise a constant's text. */
  readonly text: string;
  readonly varies: boolean;
}

function typeOf(parameter: Definition['parameters'][number]): SqlType {
  if (typeof parameter === 'string') return parseTypeName(STAND_INS[parameter] ?? 'integer');
  if (parameter.kind === 'char') return parseTypeName('char(10)');
  return parameter.kind === 'numeric' ? parseTypeName('numeric(12,2)') : parameter;
}

/** The first argument that can be a column is one, and the others are constants. */
export function samplesFor({ signature, parameters }: Definition): Sample[] | undefined {
  const [, ...texts] = TEXTS.find(([names]) => names.test(signature)) ?? [];
  const samples: Sample[] = [];
  for (const [position, type] of parameters.map(typeOf).entries()) {
    const [column, constant] = SAMPLES[type.kind === 'array' ? type.element.kind : type.kind] ?? [];
    if (column === undefined || constant === undefined) return undefined;
    const own = type.kind === 'text' ? texts[position] : undefined;
    const varies = own === undefined ? !samples.some((sample) => sample.varies) : /\bn\b/.test(own);
    const text = own ?? (varies ? column : constant);
    if (type.kind !== 'array') samples.push({ type, text, varies });
    else
      samples.push({
        type,
        varies,
        text: varies ? `array_fill((${text})::${typeName(type.element)}, '{4}')` : `{${text}}`,
      });
  }
  return samples;
}
