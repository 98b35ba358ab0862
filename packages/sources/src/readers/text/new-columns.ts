import { JSON_TYPE, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import { rowsOf, type Source, type SourceColumn } from '../source.ts';
import { DATES } from './dates.ts';
import { NUMBER_FORMS, type Profile, profileOf, survivesDouble, typedFormOf, typeOf } from './infer.ts';
import { NUMBERS } from './numbers.ts';
import { matches, type Spelling } from './spelling.ts';
import { respell, trimmed } from './survey.ts';
import type { TextColumn, TextSource } from './text-source.ts';

const SAMPLE_ROWS = 1000;
/** Every value of every inferred type matches this, and most text does not. */
const MAYBE_TYPED = String.raw`(?i)[+-]?\.?\d.*|[a-z]+\.? \d\d?,? \d{4}.*|true|false|nan|-?inf(?:inity)?`;

/** Gives the columns their types, from all the rows of all the files. */
export async function inferTypes(load: Load, texts: readonly TextSource[]): Promise<Source[]> {
  const columns = texts.flatMap((source) => source.columns);
  const holding = (kind: TextColumn['holds']): string[] =>
    columns.filter(({ holds }) => holds === kind).map(({ name }) => name);
  const documents = holding('documents');
  const settled = new Set(documents);
  for (const source of texts) for (const name of await mostlyText(load, source)) settled.add(name);
  const open = [...new Set(columns.map(({ name }) => name))].filter((name) => !settled.has(name));
  const strings = holding('strings');
  const spellingsOf = ({ name }: TextColumn): Spelling[] =>
    settled.has(name) ? [] : strings.includes(name) ? [DATES] : [NUMBERS, DATES];
  const respelled = await respell(load, texts, spellingsOf);
  const types = await chooseTypes(load, open, respelled);
  return texts.map((source, index) => ({
    ...source,
    columns: source.columns.map((column) => {
      if (documents.includes(column.name) && column.json) return { ...column, type: JSON_TYPE, sql: column.json };
      const type = types.get(column.name) ?? TEXT;
      // JSON has numbers and booleans of its own, so a string that looks like one is meant as a string.
      if (type === TEXT || (strings.includes(column.name) && !/date|time/.test(type.kind))) return column;
      const { sql } = present(named(present(respelled[index]), column.name));
      return { ...column, type, sql: `CAST(${sql} AS ${typeName(type)})` };
    }),
  }));
}

function named({ columns }: Source, name: string): SourceColumn | undefined {
  return columns.find((column) => column.name === name);
}

/** A sample is enough to prove that a column is text, and spares it the patterns that the others are put through. */
async function mostlyText({ kernel }: Load, source: TextSource): Promise<string[]> {
  const shares = await kernel.summarize<number | null>(
    source.columns.map((column) => `avg(CAST(${matches(trimmed(column), MAYBE_TYPED)} AS INTEGER))`),
    `(FROM ${rowsOf(source)} LIMIT ${SAMPLE_ROWS})`,
  );
  return source.columns.filter((_, position) => (shares[position] ?? 1) < 0.5).map(({ name }) => name);
}

async function chooseTypes(load: Load, names: string[], sources: readonly Source[]): Promise<Map<string, SqlType>> {
  const values = (source: Source): string[] =>
    names.map((name, position) => `${named(source, name)?.sql ?? 'CAST(NULL AS VARCHAR)'} AS v${position}`);
  const from = `(${sources.map((source) => `SELECT ${values(source)} FROM ${rowsOf(source)}`).join(' UNION ALL ')})`;
  const profiles = await load.kernel.summarize<Profile>(
    names.map((_, position) => profileOf(`v${position}`)),
    from,
  );
  const types = new Map<string, SqlType>();
  for (const [position, name] of names.entries()) {
    const profile = present(profiles[position]);
    const type = typeOf(profile);
    const value = `v${position}`;
    const misfit = type.kind === 'double' ? `NOT ${survivesDouble(value)}` : type === TEXT && oddOneOut(value, profile);
    const [[example] = []] = misfit ? await load.kernel.rows([value], `${from} WHERE ${misfit} LIMIT 1`) : [];
    if (example) load.notice(`column "${name}" is text, because of values such as "${example}"`);
    types.set(name, example ? TEXT : type);
  }
  return types;
}

/** The condition for the values that keep a column from the type that most of it has. */
function oddOneOut(value: string, { forms }: Profile): string | undefined {
  const [commonest] = Object.entries(forms ?? {}).sort(([, a = 0], [, b = 0]) => b - a);
  if (!commonest || commonest[0] === 'other') return undefined;
  const usual = NUMBER_FORMS.includes(commonest[0]) ? NUMBER_FORMS : [commonest[0]];
  return `${typedFormOf(value)} ${forms?.other ? "= 'other'" : `NOT IN (${usual.map((form) => `'${form}'`)})`}`;
}
