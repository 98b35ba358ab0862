import { TEXT } from '@colonnade/catalog';
import type { Attempts } from '@colonnade/executor';
import { type Batch, chunkOfValues, resultSchemaHeader } from '@colonnade/kernel';
import type { Statement } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';

export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

export interface Result {
  /** PostgreSQL's command tag. */
  readonly tag: string;
  readonly rowCount?: number;
  /** Sent only once the statement has committed. */
  readonly rows?: { readonly schema: Uint8Array; readonly batches: readonly Batch[] } | undefined;
  readonly alreadyLoaded?: boolean;
}

/** A write that is ready to run. `attempts` is its main query, which EXPLAIN shows. */
export interface PlannedWrite {
  readonly attempts: Attempts;
  run(): Promise<Result>;
}

/** A result of one text column. */
export async function textResult(
  context: StatementContext,
  tag: string,
  name: string,
  lines: readonly string[],
): Promise<Result> {
  context.request.onFields?.([{ name, type: TEXT }]);
  const chunk = chunkOfValues(
    [TEXT],
    lines.map((line) => [line]),
  );
  const inputs = [{ types: [TEXT], chunks: [{ chunk, columns: [0] }] }];
  const query = { sql: 'SELECT * FROM colonnade_input(0)', inputs, output: [TEXT], timeZone: 'UTC' };
  const { batches } = await context.stages
    .create([TEXT])
    .fill(context.services.worker.kernel.run(query, context.signal));
  return { tag, rowCount: lines.length, rows: { schema: resultSchemaHeader([{ name, type: TEXT }]), batches } };
}
