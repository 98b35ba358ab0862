// The last projects of a result need not hold a remote site's rows up: the coordinator runs them on each batch.
import { BOOLEAN } from '@colonnade/catalog';
import { type Branch, type Column, type Plan, type Project, TRUE } from '@colonnade/sql';
import { subqueriesOf } from '../analysis/children.ts';
import { operatorReads } from '../analysis/columns.ts';
import type { Fragment, RemoteQuery } from '../fragments.ts';
import { canRun } from './local-sites.ts';
import { isRemote, type Part } from './placed.ts';

/** Stands for rows of which no column is read. No column of a plan has its id. */
const ROW: Column = { kind: 'column', id: 0, name: 'row', type: BOOLEAN };

export function isFinishedHere(part: Part, projects: readonly Project[]): boolean {
  return isRemote(part) && projects.every((project) => subqueriesOf(project).length === 0);
}

export function splitRemote(fragment: Fragment): RemoteQuery {
  const projects: Project[] = [];
  for (let plan = fragment.plan; plan.kind === 'project'; plan = plan.input) projects.unshift(plan);
  const from = projects.findIndex((project) => !canRun(fragment.sites[0], project));
  const first = projects[from];
  if (!first) return { sent: fragment };
  const read = operatorReads(first);
  const sent: Branch =
    read.length > 0
      ? { plan: first.input, columns: read }
      : { plan: { ...first, items: [{ column: ROW, expression: TRUE }] }, columns: [ROW] };
  const provided: Plan = { kind: 'provided', name: '', columns: sent.columns, sources: [...sent.columns.keys()] };
  const plan = projects.slice(from).reduce<Plan>((input, project) => ({ ...project, input }), provided);
  return { sent, finish: { plan, columns: fragment.columns } };
}
