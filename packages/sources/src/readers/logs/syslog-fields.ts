// The fields of a syslog line, by RFC 5424 or RFC 3164, as the kernel's SQL.
import { JSON_TYPE, SMALLINT, type SqlType, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import { quoteText } from '@colonnade/protocol';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CLOCK = String.raw`\d\d?:\d\d:\d\d(?:\.\d+)?`;
const DAY = String.raw`(?i:${MONTHS.join('|')}) +\d\d?`;
const ISO_TIME = String.raw`\d{4}-\d\d-\d\d[T ]${CLOCK}(?:Z| ?[+-]\d\d:?\d\d)?`;
/** Some senders add a year to RFC 3164's time, and some put an ISO time in its place. */
const TIME = String.raw`(?:${DAY} (?:${CLOCK} (?:19|20)\d\d|(?:\d{4} )?${CLOCK})|${ISO_TIME})`;
const PRIORITY = String.raw`<(\d{1,3})>`;

/** A relay's own time, perhaps as ctime writes it, and then the sender's address or a few other words. */
const RELAY_TIME = String.raw`(?:[A-Za-z]{3} )?${DAY} ${CLOCK} \d{4}|${TIME}`;
const RELAY_WORDS = String.raw`(?:\S+:\s*|(?:[^\s<]*[^\s<:]\s+){0,3})`;
/** A space or a bracket ends the time, or the start of an IPv6 address would be taken for its year. */
const RELAY_PREFIX = String.raw`\[?(${RELAY_TIME})(?:(?:\]:?\s*|:?\s+)${RELAY_WORDS}|:)?|\s*${RELAY_WORDS}`;
const RELAY = String.raw`^((?:<\d{1,3}>)?(?:${RELAY_PREFIX}))<\d{1,3}>(?:1 | ?${TIME})`;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const NAME = String.raw`[^\s="\]]+`;
const ELEMENT = String.raw`\[${NAME}(?: +${NAME}=${QUOTED})* *\]`;
const RFC_5424 = String.raw`^(${PRIORITY}1 (${ISO_TIME}|-) (\S+) (\S+) (\S+) (\S+) (-|(?:${ELEMENT})+)(?: \x{feff}?|$))`;
const CLAIMS_RFC_5424 = String.raw`^${PRIORITY}1\W`;
const TAG = String.raw`([^\s\[\]:]+)(?:\[([^\s\]]+)\]:?|:)(?:\s+|$)`;
/** A file on disk has no priority, and a message may have no time or no host. */
const RFC_3164 = String.raw`^((?:${PRIORITY} ?)?(?:(${TIME}):?(?:\s+|$)(?:(\S*[^\s:\]])(?:\s+|$))?)?(?:${TAG})?)`;

function groups(text: string, pattern: string, names: readonly string[]): string {
  return `regexp_extract(${text}, ${quoteText(pattern)}, [${names.map(quoteText)}])`;
}

export interface Assumed {
  readonly timeZone: string;
  readonly year: number | undefined;
  /** An ISO time. */
  readonly now: string;
}

const TIME_PARTS = String.raw`(?i)(${MONTHS.join('|')}) +(\d+)(?: (\d{4}))? (${CLOCK})(?: (\d{4}))?`;
const partsOf = (text: string): string => groups(text, TIME_PARTS, ['month', 'day', 'year', 'clock', 'late_year']);
const yearIn = (parts: string): string => `TRY_CAST(${parts}.year || ${parts}.late_year AS INTEGER)`;

/** A time with no year is in `year`, or else is the latest that is not well after `reference`. Clocks and zones differ. */
function instant(text: string, parts: string, year: string, reference: string, zone: string): string {
  const month = `list_position([${MONTHS.map(quoteText)}], lower(${parts}.month))`;
  const inYear = (number: string): string =>
    `TRY_CAST((${number}) || '-' || ${month} || '-' || ${parts}.day || ' ' || ${parts}.clock AS TIMESTAMP)`;
  const candidates = `[${[1, 0, -1, -2, -3, -4].map((step) => inYear(`year(${reference}) + ${step}`))}]`;
  const latest = `list_filter(${candidates}, lambda t: t <= ${reference} + INTERVAL 2 DAY)[1]`;
  const known = `coalesce(${yearIn(parts)}, ${year})`;
  const local = `CASE WHEN ${parts}.month = '' THEN TRY_CAST(${text} AS TIMESTAMP)
    WHEN ${known} IS NULL THEN ${latest} ELSE ${inYear(known)} END`;
  return `if(regexp_matches(${text}, '(Z|[+-]\\d\\d:?\\d\\d)$'), TRY_CAST(regexp_replace(${text}, ' ([+-])', '\\1') AS TIMESTAMPTZ), pg_timezone(${zone}, ${local}))`;
}

/** `{"id": {"name": "value"}}` */
function structuredData(text: string): string {
  const all = (within: string, pattern: string): string => `regexp_extract_all(${within}, ${quoteText(pattern)})`;
  const object = (members: string): string => `'{' || coalesce(array_to_string(${members}, ','), '') || '}'`;
  const value = String.raw`regexp_replace(p[strpos(p, '=') + 2:-2], '\\(["\\\]])', '\1', 'g')`;
  const parameter = `pg_json_string(split_part(p, '=', 1)) || ':' || pg_json_string(${value})`;
  const parameters = `list_transform(${all('e', `${NAME}=${QUOTED}`)}, lambda p: ${parameter})`;
  const element = `pg_json_string(regexp_extract(e[2:], ${quoteText(NAME)})) || ':' || ${object(parameters)}`;
  return `if(starts_with(${text}, '['), ${object(`list_transform(${all(text, ELEMENT)}, lambda e: ${element})`)}, NULL)`;
}

/** Adds to lines in `raw` what `FIELDS` read, with `is_syslog` and `year_guessed`. */
export function withSyslogFields(lines: string, { timeZone, year, now }: Assumed): string {
  const zone = quoteText(timeZone);
  const [given, present] = [`${year ?? 'NULL'}::INTEGER`, `pg_timezone(${zone}, ${quoteText(now)}::TIMESTAMPTZ)`];
  const either = (field: string): string => `if(new.head <> '', nullif(new.${field}, '-'), nullif(old.${field}, ''))`;
  const relayed = `${yearIn('relay_parts')} IS NOT NULL OR (relay_parts.month = '' AND received IS NOT NULL)`;
  const steps = [
    `${groups('raw', RELAY, ['prefix', 'time'])} AS relay`,
    'raw[length(relay.prefix) + 1:] AS body',
    `${groups('body', RFC_5424, ['head', 'priority', 'time', 'host', 'app', 'pid', 'id', 'data'])} AS new,
      ${groups('body', RFC_3164, ['head', 'priority', 'time', 'host', 'app', 'pid'])} AS old`,
    `${['time', 'host', 'app', 'pid'].map((field) => `${either(field)} AS sent_${field}`)},
      TRY_CAST(${either('priority')} AS INTEGER) AS priority`,
    `${partsOf('relay.time')} AS relay_parts, ${partsOf('sent_time')} AS sent_parts`,
    `${instant('relay.time', 'relay_parts', given, present, zone)} AS received`,
    `${instant('sent_time', 'sent_parts', `if(${relayed}, NULL, ${given})`, `coalesce(pg_timezone(${zone}, received), ${present})`, zone)} AS logged`,
    `coalesce(priority <= 191, sent_time IS NOT NULL) AND (sent_time IS NULL OR logged IS NOT NULL)
      AND (new.head <> '' OR NOT regexp_matches(body, ${quoteText(CLAIMS_RFC_5424)})) AS is_syslog,
      sent_parts.month <> '' AND ${yearIn('sent_parts')} IS NULL AND NOT (${relayed}) AS year_guessed`,
  ];
  return steps.reduce((input, added) => `(SELECT *, ${added} FROM ${input})`, lines);
}

const parsed = (sql: string): string => `if(is_syslog, ${sql}, NULL)`;

export const FIELDS: readonly { readonly name: string; readonly type: SqlType; readonly sql: string }[] = [
  { name: 'logged_at', type: TIMESTAMPTZ, sql: parsed('logged') },
  { name: 'received_at', type: TIMESTAMPTZ, sql: parsed('received') },
  { name: 'facility', type: SMALLINT, sql: parsed('priority // 8') },
  { name: 'severity', type: SMALLINT, sql: parsed('priority % 8') },
  { name: 'host', type: TEXT, sql: parsed('sent_host') },
  { name: 'app', type: TEXT, sql: parsed('sent_app') },
  { name: 'pid', type: TEXT, sql: parsed('sent_pid') },
  { name: 'message_id', type: TEXT, sql: parsed(`nullif(nullif(new.id, ''), '-')`) },
  { name: 'data', type: JSON_TYPE, sql: parsed(structuredData('new.data')) },
  { name: 'message', type: TEXT, sql: `if(is_syslog, body[length(if(new.head <> '', new.head, old.head)) + 1:], raw)` },
  { name: 'raw', type: TEXT, sql: 'raw' },
];
