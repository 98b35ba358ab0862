import { TIMESTAMPTZ } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { parseValue } from '@colonnade/sql';
import { findColumn, nameColumns } from '../columns.ts';
import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import { LineFinder, numbered, ORDINAL, type Source } from '../source.ts';
import { readLineFile } from './line-file.ts';
import { FIELDS, withSyslogFields } from './syslog-fields.ts';

const PROBLEM = 'it has no valid syslog header';

export async function readSyslog(load: Load, file: OpenFile): Promise<Source> {
  const { kernel, target, options, rejects } = load;
  const { year, timeZone = 'UTC' } = options;
  // An unknown zone is an error even if no line needs it.
  parseValue('2000-01-01', TIMESTAMPTZ, timeZone);
  // A table that keeps the whole line loses nothing by leaving a field out.
  const skipExtraColumns = options.skipExtraColumns || (target && findColumn(target, 'raw') !== undefined);
  const names = nameColumns(
    file.name,
    FIELDS.map(({ name }) => name),
    { ...load, options: { ...options, skipExtraColumns } },
  );
  const lines = await readLineFile(load, file, false);
  const source: Source = {
    ...lines,
    relation: withSyslogFields(lines.relation, { timeZone, year, now: new Date().toISOString() }),
    columns: FIELDS.flatMap(({ type, sql }, at) => (names[at] ? { name: names[at], type, sql, spelled: sql } : [])),
  };
  const [others = 0, guessed = 0] = await kernel.summarize<number>(
    ['count(*) FILTER (NOT is_syslog)', 'count(*) FILTER (is_syslog AND year_guessed)'],
    source.relation,
  );
  if (others > 0 && others === source.rows) {
    throw new ColonnadeError('22P04', `${file.name} has no line with a syslog header`, {
      hint: 'To load it as it is, give --format lines.',
    });
  }
  if (guessed > 0 && year === undefined)
    load.notice(`${file.name}: ${guessed} line(s) have no year, and were put in the last 12 months; --year gives it`);
  if (others === 0) return source;
  await reportOthers(load, source, others);
  return rejects ? { ...source, keep: 'is_syslog', rows: source.rows - others } : source;
}

/** Such a line, as of a stack trace, is still part of the log. It is left out only if it can be set aside. */
async function reportOthers(load: Load, source: Source, count: number): Promise<void> {
  const { kernel, rejects } = load;
  const finder = new LineFinder(source);
  for await (const page of kernel.pages([ORDINAL], `${numbered(source)} WHERE NOT is_syslog`)) {
    for (const [ordinal] of page) {
      const { line = 0, text = '' } = (await finder.find(Number(ordinal))) ?? {};
      if (!rejects)
        return load.notice(
          `${source.file}: ${count} line(s), from line ${line} on, have no valid syslog header, and fill only "message" and "raw"`,
        );
      rejects.add({ file: source.file, line, text, problem: PROBLEM });
    }
  }
}
