// The cluster's machines, and work in progress on them. No backup has these.
import { type Node, nodeRecord, type Policy, policyRecord, type Shard, shardRecord } from '../cluster.ts';
import { type Job, jobRecord } from '../jobs.ts';
import { type Layout, layoutRecord } from '../layouts.ts';
import {
  type EtcdMember,
  etcdMemberRecord,
  type LogHome,
  type LogWish,
  logHomeRecord,
  logWishRecord,
} from '../log-homes.ts';
import { forgetReplica } from '../replay/replicas.ts';
import { type Rotation, rotationRecord } from '../rotations.ts';
import type { Kind } from './kind.ts';

export const nodes: Kind<Node> = {
  record: nodeRecord,
  afterDrop(draft, name) {
    forgetReplica(draft, name);
    draft.map('incarnations').delete(name);
  },
};

export const shards: Kind<Shard> = { record: shardRecord };
export const layouts: Kind<Layout> = { record: layoutRecord };
export const policies: Kind<Policy> = { record: policyRecord };
export const jobs: Kind<Job> = { record: jobRecord, unseen: true };
export const logWishes: Kind<LogWish> = { record: logWishRecord };
export const logHomes: Kind<LogHome> = { record: logHomeRecord };
export const etcdMembers: Kind<EtcdMember> = { record: etcdMemberRecord };
export const rotations: Kind<Rotation> = { record: rotationRecord };
