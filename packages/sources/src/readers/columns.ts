// From the names in a file to the columns of a table.
import { ColonnadeError, groupBy } from '@colonnade/protocol';
import type { ColumnDefinition } from '@colonnade/sql';
import type { Load, TargetTable } from './context.ts';
import { cutName, distinctHeadings, hashedName, newNames, plainName } from './names.ts';
import type { LoadOptions } from './options.ts';

const byPlainName = new WeakMap<TargetTable, ReadonlyMap<string, readonly ColumnDefinition[]>>();

export function findColumn(target: TargetTable, heading: string): ColumnDefinition | undefined {
  const index = byPlainName.get(target) ?? groupBy(target.columns, ({ name }) => plainName(name));
  byPlainName.set(target, index);
  const plain = plainName(heading);
  const alike = index.get(plain) ?? [];
  if (alike.length === 1) return alike[0];
  const isLong = cutName(heading) !== heading || cutName(plain) !== plain;
  if (!isLong) return alike.find(({ name }) => name === heading || name === heading.trim());
  const forms = [heading, hashedName(plain), hashedName(heading.trim()), cutName(plain), cutName(heading.trim())];
  return forms.map((form) => target.columns.find(({ name }) => name === form)).find(Boolean);
}

/** The column for each heading. Undefined, there and here, is one that is left out. */
export function nameColumns(
  file: string,
  headings: readonly (string | undefined)[],
  load: Pick<Load, 'target' | 'options' | 'notice'>,
): (string | undefined)[] {
  const { target, options } = load;
  const distinct = distinctHeadings(headings);
  // A repeated heading goes to the column that --create made for it. Without one, either could be meant.
  const meant = distinct.map(
    (name, at) => (target && name && !findColumn(target, name) && headings[at]?.trim()) || name,
  );
  const names = target ? matchHeadings(file, meant, target, options) : newNames(distinct);
  const repeated = names.find((name, position) => name !== undefined && names.indexOf(name) < position);
  if (repeated !== undefined) {
    throw new ColonnadeError('42701', `${file} has column "${repeated}" more than once`, {
      hint: 'Rename one of them in the file.',
    });
  }
  for (const [at, heading] of headings.entries()) {
    const name = names[at];
    if (!target && heading?.trim() && name && plainName(name) !== plainName(heading))
      load.notice(`${file}: column ${at + 1}, "${heading}", is named "${name}"`);
  }
  return names;
}

function matchHeadings(
  file: string,
  headings: readonly (string | undefined)[],
  target: TargetTable,
  { skipExtraColumns }: LoadOptions,
): (string | undefined)[] {
  const names = headings.map((heading) => heading && findColumn(target, heading)?.name);
  const extra = headings.flatMap((heading, position) => (heading && names[position] === undefined ? heading : []));
  const detail = `The table has ${listOf(target.columns.map(({ name }) => name))}.`;
  if (names.every((name) => name === undefined)) {
    throw new ColonnadeError('42703', `${file} names no column of table "${target.name}": it has ${listOf(extra)}`, {
      detail,
      hint: 'If it has no header, give --no-header. If that is further down, give --header-line.',
    });
  }
  if (extra.length > 0 && !skipExtraColumns) {
    throw new ColonnadeError('42703', `${file}: table "${target.name}" has no column ${listOf(extra)}`, {
      detail,
      hint: 'Add --skip-extra-columns to load the others.',
    });
  }
  return names;
}

export function reportMissing(load: Load, file: string, columns: readonly { name: string }[]): void {
  const missing = (load.target?.columns ?? [])
    .map(({ name }) => name)
    .filter((name) => !columns.some((had) => had.name === name));
  if (missing.length > 0) load.notice(`${file} has no column ${listOf(missing)}, so its rows have the default there`);
}

function listOf(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}
