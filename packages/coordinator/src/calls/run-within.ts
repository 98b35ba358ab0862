import { parseStatement } from '@colonnade/sql';
import { settlingReferences } from '../definitions/references/settle-references.ts';
import type { StatementContext } from '../session/contexts.ts';
import type { Descriptors } from '../statements/descriptor.ts';

/** Runs a definition that we have written, as a part of the context's transaction. */
export async function runWithin(context: StatementContext, descriptors: Descriptors, sql: string): Promise<void> {
  const statement = parseStatement(sql, descriptors.readers);
  const descriptor = descriptors.descriptorOf(statement);
  if (!('run' in descriptor)) throw new Error(`a statement of the kind "${statement.kind}" defines nothing`);
  await settlingReferences(context, statement, async () => descriptor.run(context, statement, descriptors));
  await context.stages.finish();
}
