import { z } from 'zod';
import { type Infer, objectId } from '../records/fields.ts';
import { isConstraint, type Table } from '../tables.ts';
import type { ObjectKind } from './kind.ts';

export const commentRecord = z.object({
  id: objectId,
  on: objectId,
  /** At most one of these three names a part of that table. */
  column: z.number().optional(),
  index: z.string().optional(),
  constraint: z.string().optional(),
  text: z.string(),
});
export type Comment = Infer<typeof commentRecord>;
export type CommentTarget = Omit<Comment, 'id' | 'text'>;

export const commentKey = ({ on, column, index, constraint }: CommentTarget): string =>
  JSON.stringify([on, column, index, constraint]);

export function hasPart(table: Table, { column, index, constraint }: CommentTarget): boolean {
  if (column !== undefined) return table.columns.some(({ id }) => id === column);
  const indexes = 'indexes' in table ? table.indexes : [];
  if (index !== undefined) return indexes.some(({ name }) => name === index);
  const constraints = [
    ...indexes.filter(isConstraint),
    ...('checks' in table ? table.checks : []),
    ...('references' in table ? table.references : []),
  ];
  return constraint === undefined || constraints.some(({ name }) => name === constraint);
}

export const comments: ObjectKind<Comment> = {
  record: commentRecord,
  label: () => 'a comment',
  key: commentKey,
  partOf: ({ on }) => [on],
  fits(comment, { tables }): boolean {
    const table = tables.get(comment.on);
    return !table || hasPart(table, comment);
  },
  meet: (existing) => existing,
};
