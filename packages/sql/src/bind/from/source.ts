import { ColonnadeError } from '@colonnade/protocol';
import type { Alias } from 'libpg-query';
import { stringsOf } from '../../parse/tree.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import { columnsOf, someTermOfPlan } from '../../plan/traverse.ts';
import type { Cte, Field, Range, Scope } from '../scope.ts';
import { isOneOf } from '../terms.ts';

/** Rows, and the names by which they are read. */
export interface Source {
  readonly plan: Plan;
  readonly ranges: readonly Range[];
}

export function sourceOf({ plan, columns }: Branch, alias: Alias | undefined, own: Partial<Range> = {}): Source {
  const fields = columns.map((column) => ({ name: column.name, expression: column }));
  return { plan, ranges: [alias ? aliased(fields, alias) : { ...own, fields, open: true }] };
}

/** An item of WITH to which SEARCH or CYCLE may have added columns. */
export interface WidenedCte extends Cte {
  /** How many of its last columns `*` leaves out there. */
  hiddenIn?(scope: Scope): number;
}

export function sourceOfCte(cte: WidenedCte, name: string, alias: Alias | undefined, scope: Scope): Source {
  const source = sourceOf(cte.read(), alias, { name });
  const count = cte.hiddenIn?.(scope) ?? 0;
  if (count === 0) return source;
  const hide = (range: Range): Range => ({
    ...range,
    fields: range.fields.slice(0, -count),
    system: range.fields.slice(-count),
  });
  return { ...source, ranges: source.ranges.map(hide) };
}

export function aliased(fields: readonly Field[], { aliasname, colnames }: Alias): Range {
  const names = stringsOf(colnames);
  if (names.length > fields.length) {
    const counts = `${fields.length} columns available but ${names.length} columns specified`;
    throw new ColonnadeError('42P10', `table "${aliasname}" has ${counts}`);
  }
  const renamed = fields.map((field, index) => ({ ...field, name: names[index] ?? field.name }));
  return { name: aliasname, fields: renamed, open: true };
}

export function readsFrom(reader: Plan, source: Plan): boolean {
  return someTermOfPlan(reader, isOneOf(new Set(columnsOf(source))));
}
