// The tables of `information_schema` about constraints.

import { queryOf, type TableColumn } from '@colonnade/catalog';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { ACTIONS, attributesOf, deferralOf, isEnforced } from '../constraint-traits.ts';
import { domainChecksOf } from '../defined-types.ts';
import { expressionText, parenthesized } from '../index-definitions.ts';
import { type Constraint, objectsOf, type Relation } from '../objects.ts';
import { columnsOf } from '../tables/constraints.ts';
import { named, yesOrNo } from './names.ts';

const CONSTRAINT_TYPES = { primaryKey: 'PRIMARY KEY', unique: 'UNIQUE', check: 'CHECK', reference: 'FOREIGN KEY' };
const AT_ONCE = { is_deferrable: 'NO', initially_deferred: 'NO' };

function positionInKey(constraint: Constraint, at: number): number | undefined {
  if (constraint.kind !== 'reference') return undefined;
  const { index, columns } = constraint.to;
  return index && index.columns.findIndex(({ name }) => name === columns[at]?.name) + 1;
}

const constraintOf = (context: NameContext, { on, name }: Pick<Constraint, 'on' | 'name'>): SystemRow =>
  named(context, 'constraint', { namespace: on.namespace, name });

/** The standard has NOT NULL as a check. */
function notNulls(context: NameContext): { on: Relation; name: string; column: TableColumn }[] {
  return objectsOf(context)
    .tables.filter(({ table }) => table && !queryOf(table))
    .flatMap((on) =>
      on.columns
        .filter(({ notNull }) => notNull)
        .map((column) => ({ on, column, name: `${on.namespace.oid}_${on.oid}_${column.id}_not_null` })),
    );
}

const ownColumns = (constraint: Constraint): string[] =>
  columnsOf(constraint).flatMap((id) => constraint.on.columns.find((column) => column.id === id)?.name ?? []);

const usedTable = (constraint: Constraint): Relation =>
  constraint.kind === 'reference' ? constraint.to.table : constraint.on;

const ofConstraints = (
  name: string,
  rows: (context: NameContext, constraint: Constraint) => SystemRow[],
  more?: (context: BindingContext) => SystemRow[],
): SystemTable =>
  catalogTable(name, (context) => [
    ...objectsOf(context).constraints.flatMap((constraint) =>
      rows(context, constraint).map((row) => ({ ...constraintOf(context, constraint), ...row })),
    ),
    ...(more?.(context) ?? []),
  ]);

export const STANDARD_CONSTRAINTS: readonly SystemTable[] = [
  ofConstraints(
    'table_constraints',
    (context, constraint) => [
      {
        ...named(context, 'table', constraint.on),
        constraint_type: CONSTRAINT_TYPES[constraint.kind],
        is_deferrable: yesOrNo(deferralOf(constraint) !== undefined),
        initially_deferred: yesOrNo(deferralOf(constraint) === 'deferred'),
        enforced: yesOrNo(isEnforced(constraint)),
        nulls_distinct: constraint.kind === 'unique' ? yesOrNo(!constraint.key.index.nullsNotDistinct) : undefined,
      },
    ],
    (context) =>
      notNulls(context).map((own) => ({
        ...constraintOf(context, own),
        ...named(context, 'table', own.on),
        ...AT_ONCE,
        constraint_type: 'CHECK',
        enforced: 'YES',
      })),
  ),
  ofConstraints('key_column_usage', (context, constraint) =>
    (constraint.kind === 'check' ? [] : ownColumns(constraint)).map((column_name, at) => ({
      ...named(context, 'table', constraint.on),
      ...{ column_name, ordinal_position: at + 1, position_in_unique_constraint: positionInKey(constraint, at) },
    })),
  ),
  ofConstraints('constraint_column_usage', (context, constraint) =>
    (constraint.kind === 'reference' ? constraint.to.columns.map(({ name }) => name) : ownColumns(constraint)).map(
      (column_name) => ({
        ...named(context, 'table', usedTable(constraint)),
        column_name,
      }),
    ),
  ),
  ofConstraints('constraint_table_usage', (context, constraint) =>
    constraint.kind === 'check' ? [] : [named(context, 'table', usedTable(constraint))],
  ),
  ofConstraints('referential_constraints', (context, constraint) => {
    if (constraint.kind !== 'reference') return [];
    const {
      reference: { matchFull, onUpdate = 'none', onDelete = 'none' },
      to: { index },
    } = constraint;
    const key = named(context, 'unique_constraint', index?.index.kind === 'uniqueIndex' ? undefined : index);
    return [
      {
        ...key,
        match_option: matchFull ? 'FULL' : 'NONE',
        update_rule: ACTIONS[onUpdate].sql,
        delete_rule: ACTIONS[onDelete].sql,
      },
    ];
  }),
  ofConstraints(
    'check_constraints',
    (_, own) =>
      own.kind === 'check'
        ? [{ check_clause: (now) => `(${expressionText(now, own.check, own.on)})${attributesOf(own)}` }]
        : [],
    (context) => [
      ...domainChecksOf(context).map(({ of, name, sql }) => ({
        ...named(context, 'constraint', { ...of, name }),
        check_clause: `(${parenthesized(sql)})`,
      })),
      ...notNulls(context).map((own) => ({
        ...constraintOf(context, own),
        check_clause: `${own.column.name} IS NOT NULL`,
      })),
    ],
  ),
  catalogTable('domain_constraints', (context) =>
    domainChecksOf(context).map(({ of, name }) => ({
      ...named(context, 'constraint', { ...of, name }),
      ...named(context, 'domain', of),
      ...AT_ONCE,
    })),
  ),
];
