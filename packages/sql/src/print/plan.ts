import { ColonnadeError } from '@colonnade/protocol';
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import type { Dialect } from '../functions/definition.ts';
import type { AggregateCall, Call } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { filtered, selectAggregate, selectProject, selectSort, selectWindow } from './clauses.ts';
import { CLUSTER_SYNTAX } from './colonnade-syntax.ts';
import { selectRecursion, selectReference, selectSetOperation, selectUnion, selectWith } from './compound.ts';
import { IntervalConstants } from './equal-intervals.ts';
import { selectJoin } from './join.ts';
import { KERNEL_SYNTAX } from './kernel-syntax.ts';
import { selectGenerate, selectInput, selectValues } from './leaves.ts';
import { Scope } from './scope.ts';
import type { Select } from './select.ts';
import type { Input, Syntax } from './syntax.ts';

const SYNTAXES: Readonly<Record<Dialect, Syntax>> = { kernel: KERNEL_SYNTAX, colonnade: CLUSTER_SYNTAX };

function operator(plan: Plan, scope: Scope): Select {
  switch (plan.kind) {
    case 'scan':
    case 'provided':
    case 'receive':
      return selectInput(plan, scope);
    case 'values':
      return selectValues(plan, scope);
    case 'generate':
      return selectGenerate(plan, scope);
    case 'filter':
      return filtered(scope.select(plan.input), plan.condition, scope);
    case 'project':
      return selectProject(plan, scope);
    case 'join':
      return selectJoin(plan, scope);
    case 'aggregate':
      return selectAggregate(plan, scope);
    case 'window':
      return selectWindow(plan, scope);
    case 'sort':
      return selectSort(plan, scope);
    case 'barrier':
      // DuckDB moves no filter across an offset. No other dialect is sent a barrier.
      return scope.nest(selectSort({ kind: 'sort', input: plan.input, keys: [], offset: 0n }, scope), true);
    case 'union':
      return selectUnion(plan, scope);
    case 'setOperation':
      return selectSetOperation(plan, scope);
    case 'with':
      return selectWith(plan, scope);
    case 'recursion':
      return selectRecursion(plan, scope);
    case 'reference':
      return selectReference(plan, scope);
    case 'choice':
      throw new ColonnadeError('XX000', `internal error: no member of ${plan.name} was chosen`);
  }
}

/** A query that gives exactly the branch's columns, in its plan's order. `colonnade_input(i)` reads `inputs[i]`. */
export function printPlan(branch: Branch, dialect: Dialect | Syntax): { sql: string; inputs: Input[] } {
  const syntax = typeof dialect === 'string' ? SYNTAXES[dialect] : dialect;
  const inputs: Input[] = [];
  const statement = { syntax, inputs, intervals: new IntervalConstants(), aliases: 0, operator };
  const sql = new Scope(statement).query(branch, (text, { type }) => syntax.result(text, type));
  return { sql, inputs };
}

/** Whether the dialect computes this call exactly. Its arguments are not looked into. */
export function canPrint(item: Call | AggregateCall, syntax: Syntax): boolean {
  if ('kind' in item) return syntax.call(item) !== undefined;
  return syntax.aggregate(aggregateDefinitionOf(item)) !== undefined;
}
