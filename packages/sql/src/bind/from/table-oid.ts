// The system column `tableoid`, which tells from which partition or child a row is.
import { OID } from '@colonnade/catalog';
import type { Relation } from '../context.ts';
import type { Scope } from '../scope.ts';

export const TABLE_OID = 'tableoid';

/** With it, each member of a union is read by itself. So it is there only in a statement that has the word. */
export function wantsTableOid(relation: Relation, { text }: Scope): boolean {
  const isTable = ['table', 'merge', 'guarded', 'renamed'].includes(relation.kind);
  return isTable && /tableoid/i.test(text) && !relation.columns.some(({ name }) => name === TABLE_OID);
}

/** With one more column at its end. */
export function withTableOid(relation: Relation): Relation {
  const columns = [...relation.columns, { name: TABLE_OID, type: OID }];
  if (relation.kind === 'merge') {
    const members = relation.members.map((member) => ({ ...member, relation: withTableOid(member.relation) }));
    return { ...relation, columns, members };
  }
  if (relation.kind === 'guarded') return { ...relation, columns, relation: withTableOid(relation.relation) };
  if (relation.kind === 'renamed') {
    const positions = [...relation.positions, relation.relation.columns.length];
    return { ...relation, columns, positions, relation: withTableOid(relation.relation) };
  }
  const table = relation.kind === 'table' ? relation.table.id : relation.kind === 'replica' ? relation.id : undefined;
  return { kind: 'tagged', schema: relation.schema, name: relation.name, columns, relation, table };
}
