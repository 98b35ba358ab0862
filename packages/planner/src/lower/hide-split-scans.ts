import type { Plan, Scan } from '@colonnade/sql';
import { mapUpwards } from '../analysis/children.ts';
import { refusingStrayRows } from '../place/stray-rows.ts';

/**
 * The rules of lowering leave work to the scans of segments, which a scan of splits would not do. So they are shown
 * provided rows in its place. `scans` has each scan by the name of those rows.
 */
export function hideSplitScans(root: Plan): { plan: Plan; scans: ReadonlyMap<string, Scan> } {
  const scans = new Map<string, Scan>();
  const hidden = (scan: Scan): Plan => {
    const name = `splits ${scans.size}`;
    scans.set(name, scan);
    return { kind: 'provided', name, columns: scan.columns, sources: scan.sources };
  };
  const plan = mapUpwards(root, (one) => (one.kind === 'scan' && one.splits ? refusingStrayRows(one, hidden) : one));
  return { plan: scans.size > 0 ? plan : root, scans };
}
