// What each of DuckDB's operators did in a query, in our own words.
import type { node } from '@colonnade/protocol';

export const PROFILING_STATEMENT = "SET SESSION enable_profiling = 'no_output'";

interface Operator {
  readonly type: string;
  /** Seconds, on all threads together. */
  readonly timing: number;
  readonly intermediate_rows: number;
  readonly extra_info?: Readonly<Record<string, unknown>>;
  readonly children?: readonly Operator[];
}

/** The kinds of a plan's operators, and DuckDB's names for them. */
const KINDS: readonly (readonly [string, RegExp])[] = [
  ['filter', /^FILTER$/],
  ['project', /^PROJECTION$/],
  ['join', /_JOIN$|^CROSS_PRODUCT$/],
  ['aggregate', /GROUP_BY$|_AGGREGATE$/],
  ['window', /WINDOW$/],
  ['sort', /^(ORDER_BY|TOP_N|LIMIT|STREAMING_LIMIT)$/],
  ['union', /^UNION$/],
  ['with', /^CTE$/],
];

function kindOf({ type, extra_info: notes }: Operator): string {
  if (notes?.Function === 'COLONNADE_INPUT') return 'input';
  // A long IN list becomes such a join.
  if (notes?.['Join Type'] === 'MARK') return 'other';
  return KINDS.find(([, names]) => names.test(type))?.[0] ?? 'other';
}

/**
 * The scans do not say which input they read. DuckDB reorders no join, so they are in the order of the SQL's text, unless it
 * has correlated subqueries. None is given its input if it has dropped or copied any.
 */
export function readProfile(json: string, sql: string): node.OperatorProfile | undefined {
  const text = sql.replace(/'[^']*'/g, '');
  const inputs = [...text.matchAll(/\bcolonnade_input\((\d+)\)/g)].map(([, position]) => Number(position));
  let scans = 0;
  const read = (operator: Operator): node.OperatorProfile => {
    const kind = kindOf(operator);
    const children = (operator.children ?? []).map(read);
    // These two count no rows of their own.
    const givers = kind === 'union' ? children : kind === 'with' ? children.slice(-1) : undefined;
    return {
      kind,
      input: kind === 'input' ? inputs[scans++] : undefined,
      rows: givers?.reduce((sum, { rows }) => sum + rows, 0) ?? operator.intermediate_rows,
      milliseconds: operator.timing * 1000,
      children,
    };
  };
  let [root] = (JSON.parse(json) as { operator?: readonly Operator[] }).operator ?? [];
  if (root?.type === 'RESULT_COLLECTOR') [root] = root.children ?? [];
  const profile = root && read(root);
  if (scans === inputs.length) return profile;
  inputs.length = 0;
  return root && read(root);
}
