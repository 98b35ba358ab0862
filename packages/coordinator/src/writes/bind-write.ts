import type { BindContext, WriteStatement } from '@colonnade/sql';
import type { WriteContext } from '../session/contexts.ts';
import type { BoundWrite } from './bound-write.ts';
import { bindInsertWrite } from './insert.ts';
import { bindMergeStatement } from './merge.ts';
import { bindChange } from './update-delete.ts';

export function bindWrite(context: WriteContext, statement: WriteStatement, binding: BindContext): BoundWrite {
  if (statement.kind === 'insert') return bindInsertWrite(context, statement, binding);
  if (statement.kind === 'merge') return bindMergeStatement(context, statement, binding);
  return bindChange(context, statement, binding);
}
