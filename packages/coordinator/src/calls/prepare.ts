import type { Field } from '@colonnade/kernel';
import { inTurns, type Steps } from '@colonnade/protocol';
import { type BindContext, inferParameters, type Statement } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { typeCatalog } from '../names/types.ts';
import { samplesFor } from '../queries/long-lists.ts';
import { readyForPast } from '../queries/past-moments.ts';
import type { StatementContext } from '../session/contexts.ts';
import type { Prepared } from '../session/prepared-statements.ts';
import type { Descriptors } from '../statements/descriptor.ts';

/** `open` is called only for a statement that names tables, so ROLLBACK can be prepared in a failed transaction. */
export async function prepare(
  features: Descriptors,
  sql: string,
  statement: Statement,
  declared: readonly string[],
  open: () => Promise<StatementContext>,
): Promise<Prepared> {
  const descriptor = features.descriptorOf(statement);
  const context = descriptor.bind ? await open() : undefined;
  if (context) await readyForPast(context, sql);
  const inferring = inferParameters(
    sql,
    declared,
    function* (parameters) {
      if (context) return yield* describe(features, context, sql, statement, parameters);
      return descriptor.describe?.(statement);
    },
    context && typeCatalog(context),
  );
  const { types, bound } = await inTurns(inferring, context?.signal);
  return { parameters: types, fields: bound };
}

function* describe(
  features: Descriptors,
  context: StatementContext,
  sql: string,
  statement: Statement,
  parameters: BindContext['parameters'],
): Steps<Field[] | undefined> {
  const binding = { ...bindContext(context), parameters, describing: true };
  const lists: Iterable<unknown>[] = [];
  const samples = yield* samplesFor(sql, statement, binding);
  const stage = (_: unknown, pieces: () => Iterable<unknown>): string => `list ${lists.push(pieces())}`;
  const fields = features
    .descriptorOf(statement)
    .bind?.(context, statement, { ...binding, lists: { samples, stage } }, features);
  // A parameter in a long list gets its type when its piece is bound.
  if (parameters.some(({ onTyped }) => onTyped)) for (const pieces of lists) for (const _ of pieces) yield;
  return fields;
}
