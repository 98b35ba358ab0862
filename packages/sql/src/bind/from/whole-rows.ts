// An item of FROM as one value. An outer join that finds no match makes that NULL, and not a row of NULLs.
import { BOOLEAN, fieldsOf } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import { TRUE } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import { makeRow, onlyIf } from '../../functions/rows/values.ts';
import type { Expression } from '../../plan/expression.ts';
import { extend } from '../operators.ts';
import type { Range, Scope } from '../scope.ts';
import type { Source } from './source.ts';

export function wholeRow({ name, fields, table, whole, matched }: Range, { context }: Scope): Expression {
  if (whole === 'scalar') return present(fields[0]).expression;
  if (matched === 'unknown') throw unsupported(`"${name}" as a value, under this spelling, in an outer join`);
  const own = whole ?? (table && context.types?.ofTable?.(table));
  const named = own?.id === undefined ? undefined : own;
  // An alias does not rename the fields of a type that has a name.
  const declared = named ? (table?.columns ?? fieldsOf(named)) : [];
  const members = fields.map((field, at) => ({ ...field, name: declared[at]?.name ?? field.name }));
  const row = makeRow(builderFor(context.environment), members, named);
  return matched ? onlyIf(matched, row) : row;
}

/** For the side of an outer join that may have no match. It gains a column that tells, if the text may ask. */
export function markMatches(side: Source, scope: Scope): Source {
  const isAsked = side.ranges.some(({ name, matched }) => !isColumn(matched) && mayBeValue(name, scope.text));
  const column = isAsked ? scope.context.newColumn('matched', BOOLEAN) : undefined;
  return {
    plan: column ? extend(side.plan, [{ column, expression: TRUE }]) : side.plan,
    ranges: side.ranges.map((range) => (isColumn(range.matched) ? range : { ...range, matched: column ?? 'unknown' })),
  };
}

const isColumn = (matched: Range['matched']): boolean => typeof matched === 'object';

/** Whether the name is written, other than before a column's, more than the once that gives it. */
function mayBeValue(name: string | undefined, text: string): boolean {
  if (name === undefined) return false;
  const written = name.replaceAll('"', '""').replace(/[^\w]/g, (mark) => `\\u${hexOfUnit(mark)}`);
  return (text.match(new RegExp(`(?<!\\w)${written}(?!\\w|"?\\.[\\w"])`, 'gi'))?.length ?? 0) > 1;
}

const hexOfUnit = (mark: string): string => mark.charCodeAt(0).toString(16).padStart(4, '0');
