import { type SqlType, sameType } from '@colonnade/catalog';
import { type Batch, chunkOf, type Kernel, selectColumns } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import {
  type CoercionContext,
  coerce,
  columnMaker,
  type Environment,
  isString,
  type Plan,
  printPlan,
} from '@colonnade/sql';

export interface Conversion {
  readonly from: readonly SqlType[];
  readonly to: readonly SqlType[];
  readonly kernel: Kernel;
  readonly environment: Environment;
}

/** Text that is too long for its type is an error, and is never cut. */
const contextFor = (type: SqlType): CoercionContext => (isString(type) ? 'assignment' : 'explicit');

/** From values as a server has sent them to values as the kernel holds them. */
export async function* converted(batch: Batch, conversion: Conversion, signal: AbortSignal): AsyncGenerator<Batch> {
  const { from, to, kernel, environment } = conversion;
  // SQL cannot select no column, so a result without any has a dummy.
  if (to.every((type, position) => sameType(present(from[position]), type)))
    return yield selectColumns(batch, from, [...to.keys()]);
  const sql = conversionSql(from, to, environment);
  const input = { types: from.slice(0, to.length), chunks: [{ chunk: chunkOf(batch, from), columns: [...to.keys()] }] };
  yield* kernel.run({ sql, inputs: [input], output: to }, signal);
}

/** A query for the kernel, over one input. */
export function conversionSql(from: readonly SqlType[], to: readonly SqlType[], environment: Environment): string {
  const sources = [...to.keys()];
  const newColumn = columnMaker();
  const received = sources.map((position) => newColumn('', present(from[position])));
  const items = to.map((type, position) => ({
    column: newColumn('', type),
    expression: coerce(present(received[position]), type, contextFor(type), environment),
  }));
  const plan: Plan = { kind: 'project', items, input: { kind: 'provided', name: '', columns: received, sources } };
  return printPlan({ plan, columns: items.map(({ column }) => column) }, 'kernel').sql;
}
