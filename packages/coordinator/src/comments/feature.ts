import { type CommentTarget, commentKey, drop, put } from '@colonnade/catalog';
import { CATALOG_SCHEMA } from '../names/search-path.ts';
import type { DefinitionContext, WriteContext } from '../session/contexts.ts';
import type { Feature } from '../statements/features.ts';
import type { Result } from '../statements/result.ts';
import { DESCRIPTION_FACTS, DESCRIPTION_TABLES } from './descriptions.ts';
import { restorePlacement } from './placement.ts';
import { type CommentStatement, readComment } from './read.ts';
import { targetOf } from './targets.ts';
import { restoreKey } from './unenforced-key.ts';

export const comments: Feature = {
  statements: { comment: { read: { CommentStmt: readComment }, writes: true, run: comment } },
  systemTables: { [CATALOG_SCHEMA]: DESCRIPTION_TABLES },
  facts: DESCRIPTION_FACTS,
};

async function comment(context: WriteContext, statement: CommentStatement): Promise<Result> {
  const target = targetOf(context, statement);
  if (target) await setComment(context, target, await withoutNote(context, target, statement));
  else if (statement.object === 'extension') context.notices.push('a comment on an extension is not kept');
  else context.notices.push(`database "${statement.names[0]}" does not exist`);
  return { tag: 'COMMENT' };
}

/** Carries out what a dump has noted in the comment. */
async function withoutNote(
  context: WriteContext,
  target: CommentTarget,
  { object, text }: CommentStatement,
): Promise<string> {
  if (object === 'table' || object === 'materialized view') return restorePlacement(context, target.on, text);
  return object === 'tabconstraint' ? restoreKey(context, target, text) : text;
}

/** An empty text removes it. */
export async function setComment(context: DefinitionContext, target: CommentTarget, text: string): Promise<void> {
  const { state, transaction } = context;
  const old = [...state.comments.values()].find(
    (other) => other.on === target.on && commentKey(other) === commentKey(target),
  );
  if (text !== '') transaction.add([put('comments', { ...target, id: old?.id ?? (await context.newId()), text })]);
  else if (old) transaction.add([drop('comments', old.id)]);
}
