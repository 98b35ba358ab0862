import { descriptionOf, OID, oidOf, portableType, sameType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { coerce, collatedType, literal } from '../../functions/index.ts';
import { parseTree } from '../../parse/grammar.ts';
import { withoutPosition } from '../../parse/position.ts';
import type { Column } from '../../plan/expression.ts';
import type { Branch } from '../../plan/plan.ts';
import { type Relation, writtenIn } from '../context.ts';
import { declare } from '../declared-types.ts';
import { unionMembers } from '../members/union-members.ts';
import { convert } from '../operators.ts';
import { bindSubquery, selectOf } from '../query.ts';
import { visibleRows } from '../row-policies.ts';
import { nested, type Query, type RowLock, type Scope, spend } from '../scope.ts';
import { withOrigin } from './row-origins.ts';

type Of<Kind> = Extract<Relation, { kind: Kind }>;

/** Gives the relation's columns, in its order and with its types. */
export function bindRelation(relation: Relation, scope: Scope): Branch {
  const rows = bindRows(relation, scope);
  if (!['view', 'guarded', 'renamed', 'tagged', 'computed'].includes(relation.kind)) rows.columns.forEach(declare);
  return rows;
}

/** For a relation whose rows are to be locked. The coordinator's own rows cannot change, and have no origin. */
export function bindLocked(relation: Relation, scope: Scope, lock: RowLock): Query {
  if (relation.kind === 'view') return bindView(relation, scope, lock);
  if (relation.kind === 'provided') return bindRelation(relation, scope);
  const { plan, columns } = bindRelation(withOrigin(relation), scope);
  const origins = [{ id: present(columns.at(-2)), table: present(columns.at(-1)) }];
  return { plan, columns: columns.slice(0, -2), origins };
}

function bindRows(relation: Relation, scope: Scope): Branch {
  if (scope.expanding) spend(scope, 'expansion', relation.columns.length);
  if (relation.kind === 'table') return bindScan(relation.table, scope);
  if (relation.kind === 'view') return bindView(relation, scope);
  if (relation.kind === 'guarded') return bindGuarded(relation, scope);
  if (relation.kind === 'renamed') return bindRenamed(relation, scope);
  if (relation.kind === 'tagged') return bindTagged(relation, scope);
  if (relation.kind === 'computed') return bindComputed(relation, scope);
  const system = (relation.kind === 'provided' && relation.system) || [];
  const columns = [...relation.columns, ...system].map(({ name, type }) => scope.context.newColumn(name, type));
  if (relation.kind === 'provided') {
    const sources = columns.map((_, index) => index);
    return { plan: { kind: 'provided', name: relation.key, columns, sources }, columns };
  }
  if (relation.members.length === 0) return { plan: { kind: 'values', columns, rows: [] }, columns };
  return relation.kind === 'merge' ? bindMerge(relation, columns, scope) : bindReplica(relation, columns, scope);
}

function bindScan(table: Of<'table'>['table'], { context }: Scope): Branch {
  if (table.kind === 'stored' && table.materialized?.populated === false && !context.defining && !context.describing) {
    throw new ColonnadeError('55000', `materialized view "${table.name}" has not been populated`, {
      hint: 'Use the REFRESH MATERIALIZED VIEW command.',
    });
  }
  const columns = table.columns.map(({ name, type }, index) =>
    context.newColumn(
      name,
      table.kind === 'remote' ? collatedType(present(table.remoteTypes[index]), type.collation) : type,
    ),
  );
  const sources = table.columns.map((column) => column.id);
  const values = columns.map((column, index) => {
    const { type } = present(table.columns[index]);
    if (sameType(column.type, type) || !descriptionOf(column.type).opaque) return column;
    // The other side's own types are read by their text.
    return coerce(
      coerce(column, portableType(column.type), 'explicit', context.environment),
      type,
      'explicit',
      context.environment,
    );
  });
  return convert({ kind: 'scan', table, columns, sources }, values, table.columns, context);
}

/** A view sees nothing of the query that reads it. */
function bindView(view: Of<'view'>, outer: Scope, lock?: RowLock): Query {
  const context = { ...writtenIn(view, outer.context), resolve: view.resolve, parameters: [] };
  const scope = { ...outer, context, text: view.sql, parent: undefined, ranges: [], ctes: new Map(), expanding: true };
  const query = withoutPosition(() => bindSubquery(selectOf(parseTree(view.sql)), scope, lock));
  const width = view.columns.length;
  const carried = query.origins?.flatMap(({ table, id }) => [table, id]) ?? [];
  const values = [...query.columns.slice(0, width), ...carried];
  const { plan, columns } = convert(query.plan, values, [...view.columns, ...carried], context);
  const origins = (query.origins ?? []).map((_, at) => ({
    table: present(columns[width + 2 * at]),
    id: present(columns[width + 2 * at + 1]),
  }));
  const rows = { plan, columns: columns.slice(0, width), ...(lock && { origins }) };
  if (!view.barrier) return rows;
  return { ...rows, plan: { kind: 'barrier', input: rows.plan, name: view.name, ...view.barrier } };
}

function bindGuarded({ relation, policies }: Of<'guarded'>, scope: Scope): Branch {
  const rows = bindRelation(relation, scope);
  return scope.context.defining ? rows : { ...rows, plan: visibleRows(rows, policies(), scope) };
}

function bindRenamed({ relation, positions, columns }: Of<'renamed'>, scope: Scope): Branch {
  const rows = bindRelation(relation, scope);
  const values = columns.map(({ type }, at) => rows.columns[present(positions[at])] ?? literal(type, null));
  return convert(rows.plan, values, columns, scope.context);
}

function bindTagged({ relation, table, columns }: Of<'tagged'>, scope: Scope): Branch {
  const rows = bindRelation(relation, scope);
  const oid = literal(OID, table === undefined ? null : BigInt(oidOf(table)));
  return convert(rows.plan, [...rows.columns, oid], columns, scope.context);
}

function bindComputed({ relation, values, columns }: Of<'computed'>, scope: Scope): Branch {
  const rows = bindRelation(relation, scope);
  return convert(rows.plan, [...rows.columns, ...values(rows.columns)], columns, scope.context);
}

function bindMerge(merge: Of<'merge'>, columns: readonly Column[], scope: Scope): Branch {
  const members = unionMembers(merge, columns, scope.context).map(({ relation, constraint }) => ({
    ...bindMember(relation, columns, scope),
    constraint,
  }));
  return { plan: { kind: 'union', columns, members }, columns };
}

function bindReplica(replica: Of<'replica'>, columns: readonly Column[], scope: Scope): Branch {
  const members = replica.members.map(({ id, relation }) => ({ ...bindMember(relation, columns, scope), table: id }));
  return { plan: { kind: 'choice', table: replica.id, name: replica.name, columns, members }, columns };
}

function bindMember(member: Relation, wanted: readonly Column[], scope: Scope): Branch & { name: string } {
  const { plan, columns } = nested(scope, () => bindRelation(member, { ...scope, expanding: true }));
  const byName = new Map(member.columns.map(({ name }, index) => [name, columns[index]]));
  const values = wanted.map(({ name }) => present(byName.get(name), `column "${name}" of "${member.name}"`));
  return { ...convert(plan, values, wanted, scope.context), name: member.name };
}
