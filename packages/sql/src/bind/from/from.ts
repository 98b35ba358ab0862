import { present, unsupported } from '@colonnade/protocol';
import type { Node, RangeSubselect } from 'libpg-query';
import { TRUE } from '../../functions/index.ts';
import type { NameAsOf } from '../../parse/extensions/system-time.ts';
import { at } from '../../parse/position.ts';
import type { CopiedTable } from '../../parse/statements/copy.ts';
import { locationOf, refuseClauses, tagOf } from '../../parse/tree.ts';
import type { Plan } from '../../plan/plan.ts';
import { noteBaseColumns } from '../base-columns.ts';
import { ONE_ROW } from '../operators.ts';
import { bindSubquery, selectOf } from '../query.ts';
import { inClause, type Query, type RowLock, type Scope, spend } from '../scope.ts';
import { notePrimaryKey } from '../select/dependent-columns.ts';
import { bindFunctions } from './functions.ts';
import { bindJoin, checkNames } from './join.ts';
import { resolvePast } from './moment.ts';
import { bindLocked, bindRelation } from './relation.ts';
import { sampled } from './sample.ts';
import { aliased, readsFrom, type Source, sourceOf, sourceOfCte } from './source.ts';
import { wantsTableOid, withTableOid } from './table-oid.ts';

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
function bindFromItem(item: Node, scope: Scope): Source {
  return at(scope.text, locationOf(item), () => {
    if ('RangeVar' in item) return bindTable(item.RangeVar, scope);
    if ('JoinExpr' in item) return bindJoin(item.JoinExpr, scope, bindFromItem);
    if ('RangeSubselect' in item) return bindDerivedTable(item.RangeSubselect, scope);
    if ('RangeFunction' in item) return bindFunctions(item.RangeFunction, scope);
    if ('RangeTableSample' in item)
      return sampled(bindFromItem(present(item.RangeTableSample.relation), scope), item.RangeTableSample, scope);
    throw unsupported(tagOf(item) === 'JsonTable' ? 'JSON_TABLE' : 'XMLTABLE');
  });
}

function bindTable(table: CopiedTable & NameAsOf, scope: Scope): Source {
  const name = present(table.relname);
  const cte = table.schemaname === undefined ? scope.ctes.get(name) : undefined;
  if (cte && table.asOf) throw unsupported('FOR SYSTEM_TIME AS OF on a query of WITH');
  if (cte) return sourceOfCte(cte, name, table.alias, scope);
  const lock = scope.level.locking?.lockOn(table.alias?.aliasname ?? name);
  const named = { database: table.catalogname, schema: table.schemaname, name };
  if (lock && table.asOf) throw unsupported('locking the rows of a past moment');
  const whole = table.asOf
    ? resolvePast(named, table.asOf, scope)
    : scope.context.resolve(lock ? { ...named, locking: true } : named);
  const stored = whole.kind === 'guarded' ? whole.relation : whole;
  const leavesHeirs = table.withoutHeirs && stored.kind === 'merge' && !stored.partitioned;
  const relation = table.inh && !leavesHeirs ? whole : (whole.only ?? whole);
  refuseClauses({ 'ONLY on a merge table': !table.inh && relation.kind === 'merge' });
  const read = wantsTableOid(relation, scope) ? withTableOid(relation) : relation;
  const { plan, columns } = lock ? noteOrigins(bindLocked(read, scope, lock), lock, scope) : bindRelation(read, scope);
  notePrimaryKey(relation, columns, scope);
  noteBaseColumns(whole, columns);
  const fields = relation.columns.flatMap((column, index) =>
    table.withoutGenerated && 'generated' in column && column.generated
      ? []
      : { name: column.name, expression: present(columns[index]), denial: column.denial },
  );
  const range = table.alias ? aliased(fields, table.alias) : { name, schema: relation.schema, fields, open: true };
  scope.context.onName?.({ kind: 'table', tree: table, range }, scope.text);
  const system = columns.slice(relation.columns.length).map((expression) => ({ name: expression.name, expression }));
  return { plan, ranges: [{ ...range, table: relation, system }] };
}

function bindDerivedTable({ lateral, subquery, alias }: RangeSubselect, scope: Scope): Source {
  const lock = scope.level.locking?.lockOn(alias?.aliasname);
  const query = bindSubquery(selectOf(subquery), lateral ? scope : { ...scope, ranges: [] }, lock);
  return sourceOf(lock ? noteOrigins(query, lock, scope) : query, alias);
}

function noteOrigins(query: Query, lock: RowLock, { level }: Scope): Query {
  for (const origin of query.origins ?? []) level.locking?.origins.push({ ...origin, ...lock });
  return query;
}
