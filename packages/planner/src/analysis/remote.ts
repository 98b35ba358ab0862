import { hasSegments } from '@colonnade/catalog';
import type { Plan, Scan } from '@colonnade/sql';
import { childrenOf } from './children.ts';
import { memoized } from './memoized.ts';

export const isReadByNodes = ({ table, splits }: Scan): boolean => hasSegments(table) || splits !== undefined;

/** Whether any node can read all the scan's rows. */
export const isOnEveryNode = ({ table, splits }: Scan): boolean =>
  hasSegments(table) ? table.placement.kind === 'mirror' : splits?.nodes.length === 0;

/** A foreign table counts as one, unless the nodes read it. */
export const readsRemoteTable: (plan: Plan) => boolean = memoized((plan) =>
  plan.kind === 'scan' ? !isReadByNodes(plan) : childrenOf(plan).some(readsRemoteTable),
);
