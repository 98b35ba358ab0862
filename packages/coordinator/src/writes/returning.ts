import type { ClusterState } from '@colonnade/catalog';
import { ColonnadeError, checkDistinctNames } from '@colonnade/protocol';
import { stageDirectly } from '../queries/direct/direct-rows.ts';
import { forClient, type NamedBranch } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { PlannedWrite, Result } from '../statements/result.ts';
import type { BoundWrite } from './bound-write.ts';

/** A write as a whole statement, whose RETURNING goes to the client. */
export function planForClient(context: ReadContext, write: BoundWrite): PlannedWrite {
  const planned = write.plan();
  const run = async (): Promise<Result> => {
    const { tag, rowCount, returning, state } = await planned.run();
    return { tag, rowCount, rows: await returned(context, returning, state) };
  };
  return {
    get attempts() {
      return planned.attempts;
    },
    run,
  };
}

async function returned(
  context: ReadContext,
  query: NamedBranch | undefined,
  state: ClusterState,
): Promise<Result['rows']> {
  if (!query) return undefined;
  const { maxBytes = Infinity, distinctNames = false } = context.request.limits ?? {};
  if (distinctNames) checkDistinctNames(query.names);
  const { schema, ...rows } = forClient(context, query);
  const { batches } = await stageDirectly(context, rows, state);
  if (batches.reduce((bytes, { body }) => bytes + body.length, 0) > maxBytes) {
    throw new ColonnadeError(
      '54000',
      `the rows of RETURNING are more than the ${maxBytes} bytes that the client takes`,
    );
  }
  return { schema, batches };
}
