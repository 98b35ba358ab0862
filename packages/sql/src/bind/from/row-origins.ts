import { BIGINT, ROW_ID_COLUMN } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { literal } from '../../functions/index.ts';
import type { Relation } from '../context.ts';

const ROW = { id: ROW_ID_COLUMN, name: 'locked row', type: BIGINT, notNull: true };
const TABLE = { name: 'locked table', type: BIGINT };

/** With two more columns at its end: the row's id, and its table's. */
export function withOrigin(relation: Relation): Relation {
  const { schema, name } = relation;
  const named = { schema, name, columns: [...relation.columns, ROW, TABLE] };
  if (relation.kind === 'merge') {
    const members = relation.members.map((member) => ({ ...member, relation: withOrigin(member.relation) }));
    return { ...relation, ...named, members };
  }
  if (relation.kind === 'guarded') return { ...relation, ...named, relation: withOrigin(relation.relation) };
  if (relation.kind === 'renamed') {
    const width = relation.relation.columns.length;
    const positions = [...relation.positions, width, width + 1];
    return { ...relation, ...named, positions, relation: withOrigin(relation.relation) };
  }
  if (relation.kind === 'tagged') {
    const [inner, width] = [withOrigin(relation.relation), relation.relation.columns.length];
    const tagged = { ...relation, relation: inner, columns: [...inner.columns, ...relation.columns.slice(width)] };
    const positions = [...relation.relation.columns.keys(), width + 2, width, width + 1];
    return { ...named, kind: 'renamed', relation: tagged, positions };
  }
  if (relation.kind !== 'table' || relation.table.kind !== 'stored')
    throw unsupported(`locking the rows of "${name}", which is not a stored table,`);
  if (relation.table.materialized) throw new ColonnadeError('42809', `cannot lock rows in materialized view "${name}"`);
  const table = { ...relation.table, columns: [...relation.table.columns, ROW] };
  const values = () => [literal(BIGINT, BigInt(table.id))];
  return { ...named, kind: 'computed', relation: { ...relation, table, columns: [...relation.columns, ROW] }, values };
}
