// Which node reads which splits.
import { crc32 } from 'node:zlib';
import { type node, present } from '@colonnade/protocol';
import type { Access, Division, Split } from '@colonnade/sources';
import type { Scan } from '@colonnade/sql';
import { encodeBound, encodeType } from '../nodes/messages.ts';
import type { ShareRecord } from '../worker/task-shares.ts';

/** A split leaves its usual node rather than take that this far above the average. */
const MOST_IMBALANCE = 1.04;

export interface DividedScan extends Division {
  readonly access: Access;
  readonly timeZone: string;
}

/** The same splits and nodes always give the same shares, so each node's task can work out its own. */
export function sharesOf<Part extends Split>(splits: readonly Part[], nodes: number): Part[][] {
  const shares = Array.from({ length: nodes }, () => ({ splits: [] as Part[], weight: 0 }));
  const most = (MOST_IMBALANCE * splits.reduce((sum, { weight }) => sum + weight, 0)) / nodes;
  for (const split of splits) {
    const usual = present(shares[crc32(split.affinity) % nodes]);
    const share =
      usual.weight + split.weight <= most ? usual : shares.reduce((a, b) => (b.weight < a.weight ? b : a), usual);
    share.splits.push(split);
    share.weight += split.weight;
  }
  return shares.map((share) => share.splits);
}

export function splitInput(scan: Scan, { access, table, splits, timeZone }: DividedScan, name: string): node.TaskInput {
  const { nodes, bounds, wanted } = present(scan.splits);
  const own = nodes.length === 0 ? splits : (sharesOf(splits, nodes.length)[nodes.indexOf(name)] ?? []);
  const json = JSON.stringify({ access, table, splits: own, timeZone } satisfies ShareRecord);
  const columns = scan.columns.map(({ type }, at) => ({ id: present(scan.sources[at]), type: encodeType(type) }));
  return { source: { $case: 'splits', value: { json, columns, bounds: bounds.map(encodeBound), wanted } } };
}
