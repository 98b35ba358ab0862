import { hasSegments } from '@colonnade/catalog';
import type { Plan } from '@colonnade/sql';
import { childrenOf } from './children.ts';
import { memoized } from './memoized.ts';

/** A foreign table counts as one. */
export const readsRemoteTable: (plan: Plan) => boolean = memoized((plan) =>
  plan.kind === 'scan' ? !hasSegments(plan.table) : childrenOf(plan).some(readsRemoteTable),
);
