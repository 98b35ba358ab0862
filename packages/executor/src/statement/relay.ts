// A last fragment that computes nothing lets its rows stream through the coordinator.
import type { SqlType } from '@colonnade/catalog';
import { type Batch, mergeSorted, selectColumns } from '@colonnade/kernel';
import { type Fragment, pickedFrom } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Branch, positionOf, typesOf } from '@colonnade/sql';
import { interleave } from '../streams/interleave.ts';
import { limitRows } from '../streams/limit.ts';

export interface Relay {
  /** The fragments whose rows are passed on, and the positions of their columns that are wanted. */
  readonly inputs: readonly { readonly from: number; readonly positions: readonly number[] }[];
  readonly offset: number;
  readonly limit: number;
}

/** `streams` has the rows of each site of `source`. */
export interface RelayInput {
  readonly source: Fragment;
  readonly positions: readonly number[];
  readonly streams: readonly AsyncGenerator<Batch>[];
}

const ALL_ROWS = { offset: 0, limit: Infinity };

export function relayOf({ plan, columns }: Branch): Relay | undefined {
  switch (plan.kind) {
    case 'receive':
      return {
        inputs: [{ from: plan.fragment, positions: columns.map(({ id }) => positionOf(plan, id)) }],
        ...ALL_ROWS,
      };
    case 'project': {
      const below = pickedFrom(plan, columns);
      return below && relayOf(below);
    }
    case 'union': {
      if (plan.members.length === 0 || plan.members.some((member) => member.plan.kind !== 'receive')) return undefined;
      const inputs = plan.members.flatMap((member) => {
        const picked = columns.map(({ id }) => present(member.columns[positionOf(plan, id)]));
        return present(relayOf({ plan: member.plan, columns: picked })).inputs;
      });
      // A fragment that is read twice must still run once.
      return new Set(inputs.map(({ from }) => from)).size === inputs.length ? { inputs, ...ALL_ROWS } : undefined;
    }
    case 'sort': {
      const inner = plan.keys.length === 0 ? relayOf({ plan: plan.input, columns }) : undefined;
      const offset = Number(plan.offset ?? 0);
      const limit = Number(plan.limit ?? Infinity);
      return (
        inner && { ...inner, offset: inner.offset + offset, limit: Math.min(limit, Math.max(inner.limit - offset, 0)) }
      );
    }
    default:
      return undefined;
  }
}

export function relayRows({ offset, limit }: Relay, inputs: readonly RelayInput[]): AsyncGenerator<Batch> {
  const { source, positions } = present(inputs[0]);
  const types = typesOf(source);
  const picked = positions.map((position) => present(types[position]));
  const order = source.exchange?.kind === 'gather' ? (source.exchange.order ?? []) : [];
  const streams = inputs.flatMap((input) => input.streams);
  if (order.length === 0 || streams.length === 1) {
    const each = inputs.flatMap((input) =>
      input.streams.map((rows) => pick(rows, typesOf(input.source), input.positions)),
    );
    return limitRows(interleave(each), picked, offset, limit);
  }
  // Ordered gathers that are merged together have the same columns.
  const keys = order.map(({ column, ...direction }) => ({ position: positionOf(source, column.id), ...direction }));
  return limitRows(pick(mergeSorted(streams, types, keys), types, positions), picked, offset, limit);
}

async function* pick(
  batches: AsyncIterable<Batch>,
  types: readonly SqlType[],
  positions: readonly number[],
): AsyncGenerator<Batch> {
  const whole = positions.length === types.length && positions.every((position, index) => position === index);
  for await (const batch of batches) yield whole ? batch : selectColumns(batch, types, positions);
}
