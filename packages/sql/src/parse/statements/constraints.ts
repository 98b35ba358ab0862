import type { Deferral, ReferentialAction } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Constraint } from 'libpg-query';
import type { ConstraintDefinition } from '../../statement/tables.ts';
import type { ExpressionTexts } from '../expression-text.ts';
import { checkDistinctColumns, tableNameOf } from '../names.ts';
import { refuseClauses, stringsOf } from '../tree.ts';
import { keyOptions } from './indexes.ts';

/** `column` is the one on which it was written, if it was. */
export function constraintDefinition(tree: Constraint, texts: ExpressionTexts, column?: string): ConstraintDefinition {
  refuseClauses({
    'a temporal constraint': tree.without_overlaps || tree.fk_with_period || tree.pk_with_period,
  });
  const name = tree.conname;
  const columns = column === undefined ? stringsOf(tree.keys ?? tree.fk_attrs) : [column];
  if (tree.contype !== 'CONSTR_FOREIGN') checkDistinctColumns(columns);
  const deferral = deferralOf(tree);
  switch (tree.contype) {
    case 'CONSTR_PRIMARY':
      return { kind: 'primaryKey', name, columns, deferral, ...keyOptions(tree) };
    case 'CONSTR_UNIQUE':
      return { kind: 'unique', name, columns, deferral, ...keyOptions(tree) };
    case 'CONSTR_CHECK':
      refuseClauses({
        'a CHECK that is NOT ENFORCED': !tree.is_enforced,
      });
      return {
        kind: 'check',
        name,
        sql: texts.of(present(tree.raw_expr)),
        noInherit: tree.is_no_inherit,
        notValid: tree.skip_validation,
      };
    case 'CONSTR_FOREIGN':
      return {
        kind: 'reference',
        name,
        columns,
        table: tableNameOf(tree.pktable),
        referenced: stringsOf(tree.pk_attrs),
        setColumns: tree.fk_del_set_cols && [...new Set(stringsOf(tree.fk_del_set_cols))],
        rules: {
          enforced: tree.is_enforced || undefined,
          matchFull: tree.fk_matchtype === 'f' || undefined,
          onUpdate: ACTIONS[tree.fk_upd_action ?? ''],
          onDelete: ACTIONS[tree.fk_del_action ?? ''],
          deferral,
          notValid: (tree.is_enforced && tree.skip_validation) || undefined,
        },
      };
    default:
      throw unsupported(tree.contype === 'CONSTR_EXCLUSION' ? 'EXCLUDE' : 'NOT NULL as a table constraint');
  }
}

/** On a column, the grammar gives DEFERRABLE and its kin as constraints of their own, after the one they qualify. */
export function withAttributes(trees: readonly Constraint[]): Constraint[] {
  const constraints: Constraint[] = [];
  for (const tree of trees) {
    const attribute = tree.contype && ATTRIBUTES[tree.contype];
    const qualified = attribute ? constraints.pop() : tree;
    if (!qualified || (attribute && !QUALIFIABLE.includes(qualified.contype))) {
      throw new ColonnadeError('42601', 'misplaced DEFERRABLE, INITIALLY or ENFORCED clause');
    }
    if ((['deferrable', 'initdeferred'] as const).some((name) => attribute && name in attribute && name in qualified))
      throw new ColonnadeError('42601', 'multiple DEFERRABLE or INITIALLY clauses are not allowed');
    const constraint = { ...qualified, ...attribute };
    if (attribute && constraint.contype === 'CONSTR_CHECK' && !tree.contype?.endsWith('ENFORCED'))
      throw new ColonnadeError('42601', 'misplaced DEFERRABLE or INITIALLY clause');
    if (tree.contype?.endsWith('ENFORCED') && ['CONSTR_PRIMARY', 'CONSTR_UNIQUE'].includes(constraint.contype ?? ''))
      throw new ColonnadeError('42601', 'misplaced ENFORCED or NOT ENFORCED clause');
    if (constraint.initdeferred && constraint.deferrable === false)
      throw new ColonnadeError('42601', 'constraint declared INITIALLY DEFERRED must be DEFERRABLE');
    constraints.push(constraint);
  }
  return constraints;
}

type ConstraintType = NonNullable<Constraint['contype']>;

const QUALIFIABLE: readonly Constraint['contype'][] = [
  'CONSTR_PRIMARY',
  'CONSTR_UNIQUE',
  'CONSTR_CHECK',
  'CONSTR_FOREIGN',
];
const ATTRIBUTES: { readonly [Type in ConstraintType]?: Constraint } = {
  CONSTR_ATTR_DEFERRABLE: { deferrable: true },
  CONSTR_ATTR_NOT_DEFERRABLE: { deferrable: false },
  CONSTR_ATTR_DEFERRED: { initdeferred: true },
  CONSTR_ATTR_IMMEDIATE: { initdeferred: false },
  CONSTR_ATTR_ENFORCED: {},
  CONSTR_ATTR_NOT_ENFORCED: { is_enforced: false },
};

const ACTIONS: Readonly<Record<string, ReferentialAction>> = {
  r: 'restrict',
  c: 'cascade',
  n: 'setNull',
  d: 'setDefault',
};

export function deferralOf({
  deferrable,
  initdeferred,
}: Pick<Constraint, 'deferrable' | 'initdeferred'>): Deferral | undefined {
  return initdeferred ? 'deferred' : deferrable ? 'immediate' : undefined;
}
