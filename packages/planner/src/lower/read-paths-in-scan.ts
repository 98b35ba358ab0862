import {
  and,
  type Branch,
  type ColumnMaker,
  type Expression,
  mapExpressions,
  mapOperands,
  type Plan,
} from '@colonnade/sql';
import { mapUpwards, operatorsIn } from '../analysis/children.ts';
import { conjunctsOf } from '../analysis/conditions.ts';
import { containedParts, type PathRead, pathReadOf } from '../analysis/document-paths.ts';
import { providing } from '../compose/providing.ts';
import { pruneColumns } from '../passes/prune-columns.ts';
import { boundsOf } from '../passes/prune-scans.ts';
import { leaveTestsToScan } from './leave-tests-to-scan.ts';
import { withPathColumn } from './path-column.ts';

/** Gives the column of the operator's input that has a path's values, if a scan can make one. */
type Provide = (read: PathRead) => Expression | undefined;

const INTEGERS = new Set(['smallint', 'integer', 'bigint']);

/** Has scans give the paths that are read of their jsonb columns, since a segment may have a column for each. */
export function readPathsInScans({ plan, columns }: Branch, newColumn: ColumnMaker): Plan {
  const scansDocuments = (scan: Plan): boolean =>
    scan.kind === 'scan' && scan.columns.some(({ type }) => type.kind === 'jsonb');
  if (!operatorsIn(plan).some(scansDocuments)) return plan;
  const read = mapUpwards(plan, (operator) => withPaths(operator, newColumn, readPaths));
  const cast = mapUpwards(read, (operator) => castForAggregate(boundPaths(operator, newColumn), newColumn));
  return pruneColumns({ plan: cast, columns }, { narrow: false });
}

function withPaths(plan: Plan, newColumn: ColumnMaker, change: (plan: Plan, provide: Provide) => Plan): Plan {
  return providing(plan, (provide) =>
    change(plan, (read) => provide(read.document, (input) => withPathColumn(input, read, newColumn))),
  );
}

function readPaths(plan: Plan, provide: Provide): Plan {
  const visit = (expression: Expression): Expression => {
    const read = pathReadOf(expression);
    return (read && provide(read)) ?? mapOperands(expression, visit);
  };
  if (plan.kind !== 'filter') return mapExpressions(plan, visit);
  const conjuncts = conjunctsOf(plan.condition).flatMap((conjunct) => {
    const tests = containedParts(conjunct)?.map(({ read, test }) => {
      const value = provide(read);
      return value && test(value);
    });
    return tests?.every((test) => test !== undefined) ? tests : visit(conjunct);
  });
  return { ...plan, condition: and(conjuncts) };
}

/** A cast can fail, so a scan takes one over only with the whole filter. It then casts only the rows that pass the other tests. */
function boundPaths(plan: Plan, newColumn: ColumnMaker): Plan {
  if (plan.kind !== 'filter' || plan.input.kind !== 'scan' || !plan.input.paths) return plan;
  const casting = bounded(
    withPaths(plan, newColumn, (filter, provide) => {
      const tests = conjunctsOf(plan.condition).map((test) => mapOperands(test, (value) => castOf(value, provide)));
      return mapExpressions(filter, () => and(tests));
    }),
  );
  return leaveTestsToScan(casting).kind === 'scan' ? casting : bounded(plan);
}

function bounded(plan: Plan): Plan {
  if (plan.kind !== 'filter' || plan.input.kind !== 'scan') return plan;
  const { bounds = [], paths = [] } = plan.input;
  const added = boundsOf(plan.input, plan.condition).filter(({ column }) => paths.some(({ id }) => id === column));
  return { ...plan, input: { ...plan.input, bounds: [...bounds, ...added] } };
}

/** An aggregate computes its groups and arguments for every row, so a scan that gives no other rows may do it. */
function castForAggregate(plan: Plan, newColumn: ColumnMaker): Plan {
  if (plan.kind !== 'aggregate') return plan;
  const { input } = plan;
  if (leaveTestsToScan(input.kind === 'project' ? input.input : input).kind !== 'scan') return plan;
  const cast = (operator: Plan): Plan =>
    withPaths(operator, newColumn, (same, provide) => mapExpressions(same, (value) => castOf(value, provide)));
  return cast(input.kind === 'project' ? { ...plan, input: cast(input) } : plan);
}

function castOf(value: Expression, provide: Provide): Expression {
  const [text] = value.kind === 'call' && value.name === 'cast' && INTEGERS.has(value.type.kind) ? value.args : [];
  if (text?.kind !== 'column' || text.type.kind !== 'text') return value;
  return provide({ document: text, keys: [], type: value.type, takes: 'any' }) ?? value;
}
