// A month of a web site's events. Visitors, pages and searches follow Zipf's law, and most of the bytes are text.
import { fraction, oneOf, phrase, skewed, uniform, word } from './random-sql.ts';

const SECONDS = 30 * 86_400;
const KINDS = ['view', 'click', 'scroll', 'search', 'cart', 'purchase', 'error'];
const COUNTRIES = 'US DE IN BR GB FR JP CA ES IT MX PL NL SE TR KR AU AR ZA NG'.split(' ');
const SECTIONS = ['products', 'news', 'video', 'help', 'forum', 'account', 'offers', 'maps'];
const SYSTEMS = ['Windows NT 10.0; Win64; x64', 'Linux; Android 14', 'iPhone; CPU iPhone OS 17_4', 'X11; Linux x86_64'];
const BROWSERS = ['Chrome', 'Safari', 'Firefox', 'Edge', 'Opera'];

const host = (site: string): string =>
  `CASE WHEN ${site} % 3 = 0 THEN '' ELSE 'www.' END || ${word(site)} || '.example'`;

/** A query for the rows, in the order of their times. */
export function events(rows: number): string {
  const share = (part: number): number => Math.ceil(rows * part);
  const keys = `SELECT n, page, ${skewed('page', 1, 5000)} AS site, ${oneOf('n', 2, KINDS)} AS kind,
      CASE WHEN ${fraction('n', 3)} < 0.5 THEN ${skewed('n', 4, share(0.2))} ELSE ${uniform('n', 4, share(0.2))} END AS visitor,
      ${skewed('n', 5, share(0.3))} AS source, ${skewed('n', 6, share(0.1))} AS search
    FROM (SELECT n, ${skewed('n', 7, share(0.5))} AS page FROM range(1, ${rows + 1}) AS series (n))`;
  return `SELECT n AS id,
      TIMESTAMP '2024-03-01' + to_seconds(n * ${SECONDS} // ${rows + 1}) AS happened,
      CAST(hash(visitor) >> 2 AS BIGINT) AS visitor_id,
      ${uniform('visitor', 8, 2 ** 31 - 2)} AS address,
      site AS site_id,
      ${skewed('visitor', 9, 3000)} AS region_id,
      ${oneOf('visitor', 10, COUNTRIES)} AS country,
      kind,
      'https://' || ${host('site')} || '/' || ${oneOf('page', 11, SECTIONS)} || '/' || replace(${phrase('page', 12, 3)}, ' ', '-')
        || '?item=' || page AS url,
      CASE WHEN page % 4 = 0 THEN upper(${word('site')}) ELSE ${word('site')} END || ': ' || ${phrase('page', 20, 6)}
        || CASE WHEN page % 16 = 5 THEN ' – Café' ELSE '' END AS title,
      CASE WHEN ${fraction('n', 30)} < 0.3 THEN ''
        ELSE 'https://' || ${host('source_site')} || '/' || ${word('source')} || '?from=' || source END AS referrer,
      CASE WHEN ${fraction('n', 31)} < 0.85 THEN '' ELSE ${phrase('search', 32, 3)} END AS search_phrase,
      'Mozilla/5.0 (' || ${oneOf('visitor', 40, SYSTEMS)} || ') ' || ${oneOf('visitor', 41, BROWSERS)} || '/'
        || (130 - ${skewed('visitor', 42, 60)}) || '.0' AS user_agent,
      CAST(320 + 80 * ${skewed('visitor', 43, 28)} AS SMALLINT) AS screen_width,
      ${fraction('visitor', 44)} < 0.4 AS is_mobile,
      ${skewed('n', 45, 60_000)} AS duration_ms,
      CASE WHEN kind = 'purchase' THEN CAST(${skewed('n', 46, 99_999)} / 100 AS DECIMAL(9,2)) END AS revenue
    FROM (SELECT *, ${skewed('source', 47, 2000)} AS source_site FROM (${keys}))`;
}
