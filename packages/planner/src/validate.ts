import { sameType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { type Branch, type Column, columnsOf, type Plan } from '@colonnade/sql';
import { operatorsIn } from './analysis/children.ts';
import { columnSet, dependsOn, freeColumns, freeReferences, outputsOf } from './analysis/columns.ts';
import { isReadByNodes } from './analysis/remote.ts';
import type { DistributedPlan, Fragment } from './fragments.ts';
import { splitRemote } from './place/finishing.ts';
import { canRun } from './place/local-sites.ts';

function check(holds: boolean, fault: string): void {
  if (!holds) throw new ColonnadeError('XX000', `internal error: invalid plan: ${fault}`);
}

/** Throws unless the plan is well formed, gives its columns, and reads none from outside but `outer`. */
export function validate(result: Branch, outer: readonly Column[] = []): void {
  checkBranch(result, result.columns);
  const allowed = columnSet(outer);
  for (const { id, name } of freeColumns(result.plan)) check(allowed.has(id), `nothing gives ${name} (${id})`);
  operatorsIn(result.plan).forEach(checkOperator);
}

function checkBranch({ plan, columns }: Branch, expected: readonly Column[]): void {
  check(columns.length === expected.length, 'a branch has the wrong number of columns');
  columns.forEach(({ id, name, type }, position) => {
    check(outputsOf(plan).has(id), `a ${plan.kind} lacks ${name} (${id})`);
    check(sameType(type, expected[position]?.type ?? type), `${name} has the wrong type`);
  });
}

function checkOperator(plan: Plan): void {
  check(outputsOf(plan).size === columnsOf(plan).length, `a ${plan.kind} gives a column twice`);
  switch (plan.kind) {
    case 'project':
      for (const { column, expression } of plan.items) {
        check(sameType(column.type, expression.type), `${column.name} is not of its expression's type`);
      }
      break;
    case 'join':
      check(plan.lateral || !dependsOn(plan.right, outputsOf(plan.left)), 'a join that is not lateral is correlated');
      check(!dependsOn(plan.left, outputsOf(plan.right)), 'the left side of a join reads the right');
      break;
    case 'aggregate':
      checkBranch({ plan: plan.input, columns: plan.groups }, plan.groups);
      break;
    case 'union':
    case 'choice':
      for (const member of plan.members) checkBranch(member, plan.columns);
      break;
    case 'setOperation':
      for (const side of [plan.left, plan.right]) checkBranch(side, plan.columns);
      break;
    case 'recursion':
      for (const term of [plan.anchor, plan.step]) checkBranch(term, plan.columns);
      break;
  }
}

/** Throws unless each fragment is valid, can run on its sites, and receives only what an earlier one sends. */
export function validateFragments({ fragments }: DistributedPlan): void {
  const earlier = new Map<number, Fragment>();
  for (const fragment of fragments) {
    validate(fragment);
    check(freeReferences(fragment.plan).length === 0, 'a fragment reads a CTE of another');
    for (const operator of operatorsIn(splitRemote(fragment).sent.plan)) checkPlaced(operator, fragment, earlier);
    const targets = [fragment.exchange?.to ?? []].flat();
    check(!targets.some((site) => site.kind === 'remote'), 'a remote site is sent rows');
    earlier.set(fragment.id, fragment);
  }
}

function checkPlaced(plan: Plan, { sites }: Fragment, earlier: ReadonlyMap<number, Fragment>): void {
  const runsOn = (kind: string): boolean => sites.every((site) => site.kind === kind);
  check(plan.kind !== 'choice', 'a choice is left');
  check(canRun(sites[0], plan), `a remote site is sent a ${plan.kind} that it cannot run`);
  if (plan.kind === 'provided') check(runsOn('coordinator'), 'provided rows are read off the coordinator');
  if (plan.kind === 'scan') check(runsOn(isReadByNodes(plan) ? 'node' : 'remote'), 'a table is read elsewhere');
  if (plan.kind !== 'receive') return;
  const source = earlier.get(plan.fragment);
  check(source?.exchange !== undefined && !runsOn('remote'), 'a receive has no sender');
  checkBranch({ plan, columns: plan.columns }, source?.columns ?? []);
}
