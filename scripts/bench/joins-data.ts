// A catalogue of films, shaped as the Join Order Benchmark's is. A film's number is its rank in fame, and decides much
// else: famous films are recent, are rated highly, and have most of the credits. So filters are not independent.
import { quoteText } from '@colonnade/protocol';
import { fraction, type GeneratedTable, oneOf, phrase, skewed, uniform, word } from './random-sql.ts';

const COUNTRIES = 'us gb de fr in jp it ca es se'.split(' ');
const GENRES = 'drama comedy documentary action horror romance thriller western'.split(' ');
const LISTS = {
  kinds: ['movie', 'episode', 'series', 'short', 'game'],
  roles: ['actor', 'actress', 'producer', 'writer', 'director', 'composer', 'editor'],
  company_roles: ['distribution', 'production', 'effects'],
  fact_types: ['genre', 'country', 'language', 'budget'],
  link_types: ['follows', 'references', 'remake of', 'spoofs'],
};

/** Four times in five, what belongs to a film is of its country. Ids are dealt to the countries in turn. */
const countryOf = (film: string): string => skewed(film, 1, COUNTRIES.length);
const near = (salt: number, count: number): string =>
  `(${skewed('n', salt, Math.floor(count / COUNTRIES.length))} - 1) * ${COUNTRIES.length}
    + CASE WHEN ${fraction('n', salt + 1)} < 0.8 THEN ${countryOf('film')} ELSE ${uniform('n', salt + 2, COUNTRIES.length)} END`;
const country = (number: string): string => `[${COUNTRIES.map(quoteText)}][1 + (${number} - 1) % ${COUNTRIES.length}]`;

export function filmTables(films: number): GeneratedTable[] {
  const [people, companies, keywords] = [2 * films, Math.ceil(films / 10) + 10, 7999];
  const series = (count: number): string =>
    `(SELECT CAST(n AS INTEGER) AS n FROM range(1, ${count + 1}) AS series (n))`;
  const ofFilms = (each: number, salt: number): string =>
    `(SELECT n, CAST(1 + floor(${films} * pow(${fraction('n', salt)}, 2)) AS INTEGER) AS film FROM ${series(each * films)})`;
  const genre = `CASE WHEN ${fraction('n', 50)} < 0.7 THEN ${oneOf('film', 51, GENRES)} ELSE ${oneOf('n', 52, GENRES)} END`;
  const table = (name: string, shard: string, columns: string, from: string): GeneratedTable => ({
    name,
    shard,
    query: `SELECT n AS id, ${columns} FROM ${from}`,
  });
  return [
    ...Object.entries(LISTS).map(([name, values]) =>
      table(name, 'all', `[${values.map(quoteText)}][n] AS name`, series(values.length)),
    ),
    table('keywords', 'all', `${word('n')} AS name`, series(keywords)),
    table('companies', 'all', `${phrase('n', 2, 2)} AS name, ${country('n')} AS country`, series(companies)),
    table(
      'people',
      'id',
      `${phrase('n', 5, 2)} AS name, ${oneOf('n', 8, ['m', 'f'])} AS gender, ${country('n')} AS country`,
      series(people),
    ),
    table(
      'films',
      'id',
      `${phrase('n', 10, 3)} AS title, ${skewed('n', 14, LISTS.kinds.length)} AS kind_id,
        2025 - ${uniform('n', 15, `(15 + 100 * (n / ${films}))`)} AS year`,
      series(films),
    ),
    table(
      'ratings',
      'id',
      `CAST(7 - 5 * (n / ${films}) + 3 * ${fraction('n', 16)} AS DECIMAL(3,1)) AS rating, ${films} // n * 5 AS votes`,
      `${series(films)} WHERE ${fraction('n', 17)} > n / ${films}`,
    ),
    table(
      'credits',
      'film_id',
      `film AS film_id, ${near(20, people)} AS person_id, ${skewed('n', 23, LISTS.roles.length)} AS role_id,
        CASE WHEN ${fraction('n', 24)} < 0.3 THEN ${oneOf('n', 25, ['(uncredited)', '(voice)', '(archive footage)'])} END AS note`,
      ofFilms(12, 26),
    ),
    table(
      'film_companies',
      'film_id',
      `film AS film_id, ${near(30, companies)} AS company_id, ${skewed('n', 33, 3)} AS role_id`,
      ofFilms(2, 34),
    ),
    table('film_keywords', 'film_id', `film AS film_id, ${skewed('n', 40, keywords)} AS keyword_id`, ofFilms(3, 41)),
    table(
      'facts',
      'film_id',
      `film AS film_id, 1 + n % 4 AS type_id, CASE n % 4 WHEN 0 THEN ${genre} WHEN 1 THEN ${country(countryOf('film'))}
        WHEN 2 THEN ${word(countryOf('film'))} ELSE '$' || ${skewed('n', 53, 900)} || ',000' END AS fact`,
      ofFilms(6, 54),
    ),
    table(
      'links',
      'film_id',
      `film AS film_id, ${skewed('n', 60, films)} AS linked_id, ${skewed('n', 61, 4)} AS type_id`,
      `${ofFilms(1, 62)} WHERE n % 10 = 0`,
    ),
  ];
}
