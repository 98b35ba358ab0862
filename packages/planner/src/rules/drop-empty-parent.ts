import { hasSegments, isExternal } from '@colonnade/catalog';
import type { Plan, Scan, Union } from '@colonnade/sql';
import type { Planning } from '../planning.ts';

/** A parent of foreign tables seldom has rows of its own, and then no node need be asked for them. */
export function dropEmptyParent(union: Union, { topology }: Planning): Plan | undefined {
  const [first, ...others] = union.members;
  const parent = first && scanUnder(first.plan)?.table;
  if (!hasSegments(parent)) return undefined;
  const isForeignChild = ({ plan }: Union['members'][number]): boolean => {
    const child = scanUnder(plan)?.table;
    return isExternal(child) && !!child.parents?.includes(parent.id);
  };
  return others.some(isForeignChild) && topology.isEmpty?.(parent) ? { ...union, members: others } : undefined;
}

function scanUnder(plan: Plan): Scan | undefined {
  if (plan.kind === 'filter' || plan.kind === 'project') return scanUnder(plan.input);
  return plan.kind === 'scan' ? plan : undefined;
}
