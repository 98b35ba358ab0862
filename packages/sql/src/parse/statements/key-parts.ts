import { present } from '@colonnade/protocol';
import type { IndexElem, Node } from 'libpg-query';
import { columnName } from '../../bind/select/column-name.ts';
import type { WrittenPart } from '../../statement/tables.ts';
import { quoteIfNeeded } from '../keywords.ts';
import { bodyIf, builtinName, stringsOf } from '../tree.ts';
import { parameterChanges } from './parameters.ts';

/** A part of an index, of a partition key or of statistics. `sql` is its text, if it is an expression. */
export function writtenPart(element: IndexElem, sql: string | undefined): WrittenPart {
  const { name = columnIn(element.expr), expr, collation, opclass, opclassopts, ordering, nulls_ordering } = element;
  const descending = ordering === 'SORTBY_DESC';
  const nullsFirst = nulls_ordering === 'SORTBY_NULLS_FIRST' || (descending && nulls_ordering !== 'SORTBY_NULLS_LAST');
  const options = Object.entries(parameterChanges(opclassopts)).map(
    ([key, value]) => `${key}='${value?.replaceAll("'", "''")}'`,
  );
  return {
    ...(name === undefined ? { name: columnName(expr, 'expr'), sql: present(sql) } : { name }),
    ...(collation && { collation: spelled(collation) }),
    ...(opclass && { operatorClass: spelled(opclass) + (opclassopts ? ` (${options.join(', ')})` : '') }),
    ...(descending && { descending }),
    ...(nullsFirst && { nullsFirst }),
  };
}

function spelled(name: readonly Node[]): string {
  const parts = stringsOf(name);
  return (parts.join('.') === builtinName(name) ? parts : parts.slice(1)).map(quoteIfNeeded).join('.');
}

function columnIn(node: Node | undefined): string | undefined {
  const [only, another] = bodyIf(node, 'ColumnRef')?.fields ?? [];
  return another ? undefined : bodyIf(only, 'String')?.sval;
}
