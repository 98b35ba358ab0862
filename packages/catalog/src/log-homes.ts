// Where the commit log is kept. The log records that itself, so the entry that names a new home is the old one's last.
import { z } from 'zod';
import { flag, type Infer, number, text } from './records/fields.ts';

/** In a file on each data node, in an etcd that the data nodes run, or in the user's etcd. */
export const homeKindRecord = z.enum(['embedded', 'own', 'etcd']);
export type HomeKind = Infer<typeof homeKindRecord>;

/** Fewer members of etcd could not lose one. */
export const FAILOVER_NODES = 3;

const placeRecord = z.object({
  kind: homeKindRecord,
  /** How to reach the user's etcd, as JSON. */
  sealedAccess: text.optional(),
});

/** What an admin last asked for. There is at most one. */
export const logWishRecord = placeRecord.extend({ id: z.literal(1), request: text });
export type LogWish = Infer<typeof logWishRecord>;

/** There is at most one. Without it, the log is where `init` put it, which is generation 0. */
export const logHomeRecord = placeRecord.extend({
  id: z.literal(1),
  generation: number,
  /** Names the copy that was made for this move, among those of attempts that failed. Later ones sort later. */
  copy: text,
  /** That of the wish which brought it here. */
  request: text.optional(),
  /** The home before, until the log has been erased there. */
  left: placeRecord.optional(),
});
export type LogHome = Infer<typeof logHomeRecord>;

/** A member of the etcd that the data nodes run. A node that is added again is another member, with no data. */
export const etcdMemberRecord = z.object({
  id: number,
  node: text,
  /** For clients. The other members call the next port. */
  host: text,
  port: number,
  /** Tells this etcd from one that the cluster ran earlier. */
  ensemble: text,
  /** The members when it was added, as etcd's `--initial-cluster`. */
  peers: text,
  founder: flag,
});
export type EtcdMember = Infer<typeof etcdMemberRecord>;

export function logGenerationOf({ logHomes }: { readonly logHomes: ReadonlyMap<number, LogHome> }): number {
  return logHomes.get(1)?.generation ?? 0;
}
