import { descriptionOf, TEXT } from '@colonnade/catalog';
import { ColonnadeError, JSON_NULL, present, quoteText } from '@colonnade/protocol';
import { findColumn, nameColumns } from '../columns.ts';
import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import { scaleOf } from '../rounding.ts';
import type { TextColumn, TextSource } from '../text/text-source.ts';
import { findKeys } from './keys.ts';
import { readObjects } from './objects.ts';
import { quoteTokens } from './tokens.ts';

/** Two of Unicode's noncharacters, which are set aside for such use. */
const MARK = '\ufdd0\ufdef';
const NUMBER = String.raw`-?\d[\d.eE+-]*`;

/** What the values of a key are like. */
interface Survey {
  /** The first character of each kind of value. */
  readonly starts: readonly string[] | null;
  readonly mayRound: boolean | null;
  readonly allIsoDates: boolean | null;
}

export async function readJson(load: Load, file: OpenFile): Promise<TextSource> {
  const { target } = load;
  const objects = await readObjects(load, file);
  const { keys: found, keep } = await findKeys(load, objects);
  // An empty array fits any table. A file with nothing in it is more likely an export that failed.
  const keys = found.length === 0 && target && !objects.lines ? target.columns.map(({ name }) => name) : found;
  if (keys.length === 0) throw new ColonnadeError('22P04', `${file.name} has no object with a key`);
  const names = nameColumns(file.name, keys, load);
  const scales = names.map((name) => (name === undefined ? undefined : scaleOf(load, name, TEXT)));
  const needsDigits = scales.some((scale) => scale !== undefined);
  const surveys = scales.map((scale, at) => {
    const mayRound =
      scale === undefined ? 'NULL' : String.raw`bool_or(regexp_matches(j${at}, '[.,]\d{${scale + 1}}|[eE]'))`;
    return `{starts: list(DISTINCT left(j${at}, 1)), mayRound: ${mayRound},
      allIsoDates: bool_and(j${at} LIKE '"____-__-__%')}`;
  });
  const [rows, ...seen] = await load.kernel.summarize<Survey>(
    ['count(*)', ...surveys],
    `${withValues(objects.relation, keys, needsDigits)} WHERE ${keep}`,
  );
  const columns = names.flatMap((name, at) => (name === undefined ? [] : columnOf(load, name, at, present(seen[at]))));
  const relation = withValues(objects.relation, keys, true);
  return { ...objects, delimiter: ',', relation, keep, rows: Number(rows), columns };
}

/**
 * Adds j0, j1 and so on: each key's value as JSON. DuckDB would round numbers, so if `exact` they pass through it as marked strings.
 * `picked` lists the same values with their marks, which JSON's null has too.
 */
function withValues(objects: string, keys: readonly string[], exact: boolean): string {
  const numbers = exact ? quoteTokens('json', NUMBER, MARK) : 'json';
  const marked = `replace(${numbers}, '${JSON_NULL}', '"${MARK}null${MARK}"')`;
  const pointers = keys.map((key) => quoteText(`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`));
  const values = keys.map((_, at) => `${unmarked(`nullif(picked[${at + 1}], 'null')`)} AS j${at}`);
  return `(SELECT json, picked, ${values} FROM (SELECT json, json_extract(${marked}, [${pointers}]) AS picked FROM ${objects}))`;
}

const unmarked = (json: string): string => `replace(replace(${json}, '"${MARK}', ''), '${MARK}"', '')`;

function columnOf({ target, options }: Load, name: string, at: number, survey: Survey): TextColumn {
  const value = `j${at}`;
  const starts = survey.starts ?? [];
  const bare = starts.includes('n') ? `nullif(${value}, 'null')` : value;
  const unquoted = `if(starts_with(${value}, '"'), ${value} ->> '$', ${bare})`;
  const spelled = options.null === undefined ? unquoted : `nullif(${unquoted}, ${quoteText(options.null)})`;
  const type = target && findColumn(target, name)?.type;
  const ofJson = type !== undefined && descriptionOf(type.kind === 'array' ? type.element : type).holdsJson === true;
  const array = type?.kind === 'array' && arrayText(value, `picked[${at + 1}]`, ofJson);
  const sql = array ? `if(starts_with(${value}, '['), ${array}, ${spelled})` : ofJson ? value : spelled;
  const isDocument = ['{', '[', 'n'].some((start) => starts.includes(start));
  const holds = isDocument ? 'documents' : starts.includes('"') ? 'strings' : undefined;
  const usual = holds === undefined || Boolean(survey.allIsoDates);
  const json = `CAST(${value} AS JSON)`;
  return { name, type: TEXT, sql, spelled, holds, json, usual, exact: !survey.mayRound };
}

/** PostgreSQL's text for a JSON array. One of bare numbers needs only other brackets, and one of arrays has several dimensions. */
function arrayText(value: string, marked: string, ofJson: boolean): string {
  const elements = `json_extract(${marked}, '$[*]')`;
  const json = unmarked(`nullif(CAST(e AS VARCHAR), 'null')`);
  const text = ofJson ? json : `if(starts_with(${json}, '"'), e ->> '$', ${json})`;
  const quoted = String.raw`coalesce('"' || replace(replace(${text}, '\', '\\'), '"', '\"') || '"', 'NULL')`;
  const each = `coalesce(array_to_string(list_transform(${elements}, lambda e: ${quoted}), ','), '')`;
  if (ofJson) return `'{' || ${each} || '}'`;
  const flat = `'{' || if(regexp_matches(${value}[2:], '["{[]'), ${each}, ${value}[2:-2]) || '}'`;
  const isNested = String.raw`regexp_matches(${value}, '^\[\s*\[')`;
  return `if(${isNested}, pg_json_array_literal(${value}), ${flat})`;
}
