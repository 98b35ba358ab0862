import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Alias, Node, RangeSubselect, RangeVar } from 'libpg-query';
import { TRUE } from '../../functions/index.ts';
import { at } from '../../parse/position.ts';
import { locationOf, refuseClauses, stringsOf, tagOf } from '../../parse/tree.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import { ONE_ROW } from '../operators.ts';
import { bindSubquery, selectOf } from '../query.ts';
import { type Field, inClause, type Range, type Scope, spend } from '../scope.ts';
import { notePrimaryKey } from '../select/dependent-columns.ts';
import { bindFunctions } from './functions.ts';
import { bindJoin, checkNames, readsFrom } from './join.ts';
import { bindRelation } from './relation.ts';
import { TABLE_OID, wantsTableOid, withTableOid } from './table-oid.ts';

/** Rows, and the names by which they are read. */
export interface Source {
  readonly plan: Plan;
  readonly ranges: readonly Range[];
}

export function bindFrom(items: readonly Node[] | undefined, outer: Scope): Source {
  const scope = inClause(outer, 'FROM');
  const [first, ...others] = items ?? [];
  if (!first) return { plan: ONE_ROW, ranges: [] };
  return others.reduce(
    (left, item) => {
      spend(scope, 'joins');
      const right = bindFromItem(item, { ...scope, ranges: left.ranges });
      checkNames(left.ranges, right.ranges);
      const lateral = readsFrom(right.plan, left.plan);
      const plan: Plan = { kind: 'join', type: 'inner', left: left.plan, right: right.plan, condition: TRUE, lateral };
      return { plan, ranges: [...left.ranges, ...right.ranges] };
    },
    bindFromItem(first, scope),
  );
}

/** The scope's ranges are the items to the left, which only a lateral item sees. */
export function bindFromItem(item: Node, scope: Scope): Source {
  return at(scope.text, locationOf(item), () => {
    if ('RangeVar' in item) return bindTable(item.RangeVar, scope);
    if ('JoinExpr' in item) return bindJoin(item.JoinExpr, scope);
    if ('RangeSubselect' in item) return bindDerivedTable(item.RangeSubselect, scope);
    if ('RangeFunction' in item) return bindFunctions(item.RangeFunction, scope);
    throw unsupported(
      'RangeTableSample' in item ? 'TABLESAMPLE' : tagOf(item) === 'JsonTable' ? 'JSON_TABLE' : 'XMLTABLE',
    );
  });
}

export function sourceOf({ plan, columns }: Branch, alias: Alias | undefined, own: Partial<Range> = {}): Source {
  const fields = columns.map((column) => ({ name: column.name, expression: column }));
  return { plan, ranges: [alias ? aliased(fields, alias) : { ...own, fields, open: true }] };
}

export function aliased(fields: readonly Field[], { aliasname, colnames }: Alias): Range {
  const names = stringsOf(colnames);
  if (names.length > fields.length) {
    const counts = `${fields.length} columns available but ${names.length} columns specified`;
    throw new ColonnadeError('42P10', `table "${aliasname}" has ${counts}`);
  }
  const renamed = fields.map(({ name, expression }, index) => ({ name: names[index] ?? name, expression }));
  return { name: aliasname, fields: renamed, open: true };
}

function bindTable(table: RangeVar, scope: Scope): Source {
  const name = present(table.relname);
  const cte = table.schemaname === undefined ? scope.ctes.get(name) : undefined;
  if (cte) return sourceOf(cte.read(), table.alias, { name });
  const whole = scope.context.resolve({ database: table.catalogname, schema: table.schemaname, name });
  const relation = table.inh ? whole : (whole.only ?? whole);
  refuseClauses({ 'ONLY on a merge table': !table.inh && relation.kind === 'merge' });
  const { plan, columns } = bindRelation(wantsTableOid(relation, scope) ? withTableOid(relation) : relation, scope);
  notePrimaryKey(relation, columns, scope);
  const fields = relation.columns.map(({ name }, index) => ({ name, expression: present(columns[index]) }));
  const range = table.alias ? aliased(fields, table.alias) : { name, schema: relation.schema, fields, open: true };
  const oid = columns[fields.length];
  return { plan, ranges: [{ ...range, table: relation, system: oid ? [{ name: TABLE_OID, expression: oid }] : [] }] };
}

function bindDerivedTable({ lateral, subquery, alias }: RangeSubselect, scope: Scope): Source {
  return sourceOf(bindSubquery(selectOf(subquery), lateral ? scope : { ...scope, ranges: [] }), alias);
}
