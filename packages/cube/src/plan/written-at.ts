import {
  BIGINT,
  type ClusterState,
  closureOf,
  dataOf,
  firstDatedRow,
  latestWrites,
  type Table,
  TIMESTAMPTZ,
  type Write,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Expression, literal } from '@colonnade/sql';
import { AT_THE_LATEST, apply } from './measures.ts';

const MOST_WRITES = 512;

/** When a row was written, found from its id. Without ids, it is the last write to any table that the rows come from. */
export function writtenAt(state: ClusterState, table: Table, rowId: Expression | undefined): Expression {
  const segments = closureOf(state, table).flatMap(({ id }) => dataOf(state, id).segments);
  const [all, first] = [latestWrites(segments, Number.POSITIVE_INFINITY), firstDatedRow(segments)];
  const dated = Math.min(all.filter(([row]) => row >= first).length, MOST_WRITES);
  const writes = latestWrites(segments, rowId ? dated + 1 : 1);
  const isVague = (write: Write): boolean => !!rowId && (write[2] || write[0] < first);
  const search = (some: readonly Write[]): Expression => {
    const [only] = some;
    if (!rowId || some.length <= 1)
      return literal(TIMESTAMPTZ, only ? BigInt(only[1]) * 1000n + (isVague(only) ? AT_THE_LATEST : 0n) : null);
    const half = some.length >> 1;
    const isEarlier = apply('<', rowId, literal(BIGINT, BigInt(present(some[half])[0])));
    return apply('case', isEarlier, search(some.slice(0, half)), search(some.slice(half)));
  };
  return search(writes);
}
