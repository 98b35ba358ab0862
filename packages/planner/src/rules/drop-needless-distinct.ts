import { type Aggregate, changed, mapList, type Plan } from '@colonnade/sql';

const IGNORE_REPEATS = new Set(['min', 'max', 'bool_and', 'bool_or', 'bit_and', 'bit_or']);

/** `max(DISTINCT x)` is `max(x)`, which each site can start on. */
export function dropNeedlessDistinct(aggregate: Aggregate): Plan {
  return changed(aggregate, {
    aggregates: mapList(aggregate.aggregates, (item) =>
      item.call.distinct && IGNORE_REPEATS.has(item.call.name)
        ? { ...item, call: { ...item.call, distinct: false } }
        : item,
    ),
  });
}
