import type { ClusterState, DataAction } from '@colonnade/catalog';
import { actionsSince } from './rebase.ts';

type Claim = DataAction & { readonly kind: 'claimKeys' };

/** Any number may refer to one key, and it may be removed while another is taken. */
const RIVALS = { referred: 'removed', removed: 'referred' } as const;

/** Whether what was found of one of its keys may have ceased to be true since. */
export function clashes(state: ClusterState, { table, hashes, checkedAt, use }: Claim): boolean {
  const own = new Set(hashes);
  return actionsSince(state, table, checkedAt).some(
    (other) =>
      other.kind === 'claimKeys' &&
      other.use === (use && RIVALS[use]) &&
      (!hashes || !other.hashes || other.hashes.some((hash) => own.has(hash))),
  );
}
