import { hasSegments } from '@colonnade/catalog';
import { type BoundedTable, isBounded } from '../../plan/bounded.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Relation } from '../context.ts';

interface Bounds {
  readonly parent: string;
  /** Over the union's `columns`. */
  readonly constraint: Expression;
  readonly columns: readonly Column[];
}

/** Notes a member's bounds on each table under it that another server holds. */
export function withBounds(member: Relation, bounds: Bounds): Relation {
  const inner = <Member extends { readonly relation: Relation }>(one: Member): Member => ({
    ...one,
    relation: withBounds(one.relation, bounds),
  });
  switch (member.kind) {
    case 'guarded':
    case 'tagged':
      return inner(member);
    case 'merge':
      return { ...member, members: member.members.map(inner) };
    case 'replica':
      return { ...member, members: member.members.map(inner) };
    case 'table': {
      const { table } = member;
      if (hasSegments(table)) return member;
      const { parent, constraint, columns } = bounds;
      const constrained = new Map(
        table.columns.flatMap(({ id, name }) => columns.filter((own) => own.name === name).map((own) => [id, own])),
      );
      const bounded = [...(isBounded(table) ? table.bounded : []), { parent, constraint, constrained }];
      const noted: BoundedTable = { ...table, bounded };
      return { ...member, table: noted };
    }
    default:
      return member;
  }
}
