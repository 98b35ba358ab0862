// The tables of `pg_catalog` about indexes and constraints.
import { checksOf, keyPartsOf, oidOf, parentsOf } from '@colonnade/catalog';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { ACTIONS, deferralOf, isValid } from '../constraint-traits.ts';
import { domainChecksOf } from '../defined-types.ts';
import { indexDefinition } from '../definitions.ts';
import { expressionText, parenthesized } from '../index-definitions.ts';
import { hasPartitions, linksOf } from '../inheritance.ts';
import { type Constraint, type IndexRelation, indexParts, objectsOf, type Relation } from '../objects.ts';
import { partClasses } from '../operator-classes.ts';

const CONSTRAINT_TYPES = { primaryKey: 'p', unique: 'u', check: 'c', reference: 'f' };

const idsOf = ({ columns }: { readonly columns: readonly { readonly id: number }[] }): number[] =>
  columns.map(({ id }) => id);

export function columnsOf(constraint: Constraint): number[] {
  if (constraint.kind === 'check') return idsOf(constraint.check);
  return constraint.kind === 'reference'
    ? idsOf(constraint.key)
    : keyPartsOf(constraint.key.index).flatMap(({ column }) => column ?? []);
}

function referredTo(constraint?: Constraint): SystemRow {
  const to = constraint?.kind === 'reference' ? constraint.to : undefined;
  const reference = constraint?.kind === 'reference' ? constraint.reference : undefined;
  const key = constraint?.kind === 'primaryKey' || constraint?.kind === 'unique' ? constraint.key : to?.index;
  return {
    conindid: key?.oid ?? 0,
    confrelid: to?.table.oid ?? 0,
    confkey: to && idsOf(to),
    confupdtype: reference ? ACTIONS[reference.onUpdate ?? 'none'].letter : ' ',
    confdeltype: reference ? ACTIONS[reference.onDelete ?? 'none'].letter : ' ',
    confmatchtype: reference ? (reference.matchFull ? 'f' : 's') : ' ',
    confdelsetcols: reference?.setColumns && [...reference.setColumns],
    condeferrable: deferralOf(constraint) !== undefined,
    condeferred: deferralOf(constraint) === 'deferred',
    convalidated: isValid(constraint),
  };
}

function indexRow({ oid, on, index, columns }: IndexRelation): SystemRow {
  const parts = keyPartsOf(index);
  return {
    indexrelid: oid,
    indrelid: on.oid,
    indnatts: columns.length,
    indnkeyatts: parts.length,
    indisunique: index.kind !== 'index',
    indnullsnotdistinct: index.nullsNotDistinct,
    indisprimary: index.kind === 'primaryKey',
    indimmediate: !index.deferral,
    indisclustered: index.clustered,
    indisvalid: !index.invalid,
    indisready: true,
    indislive: true,
    indisreplident: index.replicaIdentity,
    indkey: indexParts(index).map(({ column }) => column ?? 0),
    indcollation: (now) => partClasses(now, on, parts, index.method).collations,
    indclass: (now) => partClasses(now, on, parts, index.method).classes,
    indoption: parts.map(({ descending, nullsFirst }) => Number(!!descending) + 2 * Number(!!nullsFirst)),
    indexprs: (now) =>
      parts.flatMap(({ expression }) => (expression ? expressionText(now, expression, on) : [])).join(', ') ||
      undefined,
    indpred: (now) => index.where && expressionText(now, index.where, on),
  };
}

function inheritanceOf({ state }: NameContext, constraint: Constraint, parent: Constraint | undefined): SystemRow {
  const { table } = constraint.on;
  if (constraint.kind !== 'check')
    return {
      conparentid: parent?.oid,
      conislocal: !parent,
      coninhcount: Number(!!parent),
      connoinherit: !parent && !(constraint.kind === 'reference' && hasPartitions(constraint.on)),
    };
  const from = (table ? parentsOf(state, table) : []).filter((above) =>
    checksOf(above).some(({ name, noInherit }) => name === constraint.name && !noInherit),
  );
  const { inherited, noInherit } = constraint.check;
  return {
    conislocal: !inherited && !(table?.partition && from.length > 0),
    coninhcount: from.length,
    connoinherit: noInherit,
  };
}

function constraintRows(context: BindingContext): SystemRow[] {
  const { constraints } = objectsOf(context);
  const ofIndex = new Map<Relation, Constraint>(
    constraints.flatMap((own) => (own.kind === 'primaryKey' || own.kind === 'unique' ? [[own.key, own]] : [])),
  );
  const parents = new Map(linksOf(context).map(({ child, parent }) => [ofIndex.get(child), ofIndex.get(parent)]));
  return [
    ...constraints.map(
      (constraint): SystemRow => ({
        oid: constraint.oid,
        conname: constraint.name,
        connamespace: constraint.on.namespace.oid,
        contype: CONSTRAINT_TYPES[constraint.kind],
        conrelid: constraint.on.oid,
        ...referredTo(constraint),
        ...inheritanceOf(context, constraint, parents.get(constraint)),
        conkey: columnsOf(constraint),
        conbin: (now) =>
          constraint.kind === 'check' ? expressionText(now, constraint.check, constraint.on) : undefined,
      }),
    ),
    ...domainChecksOf(context).map(({ oid, of, name, sql }) => ({
      ...{
        oid,
        conname: name,
        connamespace: oidOf(of.schema),
        contype: CONSTRAINT_TYPES.check,
        contypid: oidOf(of.id),
      },
      ...{ ...referredTo(), conislocal: true, conbin: parenthesized(sql) },
    })),
  ];
}

export const CONSTRAINT_TABLES: readonly SystemTable[] = [
  catalogTable('pg_index', (context) => objectsOf(context).indexes.map(indexRow)),
  catalogTable('pg_constraint', constraintRows),
  catalogTable('pg_indexes', (context) =>
    objectsOf(context).indexes.map((index) => ({
      schemaname: index.namespace.name,
      tablename: index.on.name,
      indexname: index.name,
      indexdef: (now) => indexDefinition(now, index),
    })),
  ),
];
