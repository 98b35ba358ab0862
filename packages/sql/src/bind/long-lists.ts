// A long list is data. The binder finds its types from a few samples, and its rows are bound later, a piece at a time.
import { BIGINT, type SqlType, typeName } from '@colonnade/catalog';
import { present, type Steps, unsupported } from '@colonnade/protocol';
import type { InsertStmt, Node, SelectStmt } from 'libpg-query';
import { asDecimalLiteral } from '../functions/constructors.ts';
import { coerce, isInteger, refusingPadding } from '../functions/index.ts';
import { unlessItFails } from '../functions/values/errors.ts';
import { LongList, longRowsIn, type Piece } from '../parse/long/long-list.ts';
import { at } from '../parse/position.ts';
import { bodyIf, locationOf, tagOf } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import type { Statement } from '../statement/statement.ts';
import type { BindContext, ListStaging } from './context.ts';
import { bindExpression } from './expressions/expression.ts';
import { bindStatement } from './finish.ts';
import { inClause, type Scope, spend, statementScope } from './scope.ts';

const NUMBER = /^[ \t-\r]*[-+]?(\d{1,99}(\.\d{0,99})?|\.\d{1,99})(e[-+]?\d{1,2})?[ \t-\r]*$/i;

/** For each of a statement's long lists, rows that have between them every kind of value of each of its columns. */
export function* sampleLists(statement: Statement, context: BindContext): Steps<ListStaging['samples']> {
  const samples = new Map<number, Node[][]>();
  for (const list of listsIn(statement)) {
    if (samples.has(list.id)) continue;
    const [seen, kept] = [new Set<string>(), [] as Node[][]];
    const sample = ({ rows, text }: Piece): void => {
      const scope = inClause(statementScope(text, context), 'VALUES');
      for (const row of rows) {
        const known = seen.size;
        for (const [index, node] of row.entries())
          seen.add(`${index} ${tagOf(node)} ${kindOf(bindExpression(node, scope))}`);
        if (seen.size > known) kept.push(row);
      }
    };
    yield* list.map(sample);
    samples.set(list.id, kept);
  }
  return samples;
}

/** All that the choice of a common type looks at: the type, whether the value is NULL, and a number's digits. */
function kindOf(value: Expression): string {
  const type = typeName(value.type);
  if (value.kind !== 'literal') return type;
  if (value.value === null) return `${type} null`;
  if (isInteger(value.type)) return `${type} ${String(value.value).replace('-', '').length}`;
  const isNumber = value.type.kind === 'unknown' && NUMBER.test(String(value.value));
  const number = isNumber && unlessItFails(() => asDecimalLiteral({ ...value, onTyped: undefined }));
  return `${type} ${number ? typeName(number.type) : 'constant'}`;
}

/** The rows that an INSERT gives directly need no samples, since they take the types of its table. */
function* listsIn(tree: object): Generator<LongList> {
  const given = bodyIf((tree as InsertStmt).selectStmt, 'SelectStmt');
  for (const child of Object.values(tree)) {
    if (child instanceof LongList) yield child;
    else if (given && child.SelectStmt === given && isPlainValues(given) && longRowsIn(given.valuesLists)) continue;
    else if (typeof child === 'object' && child !== null) yield* listsIn(child);
  }
}

export function isPlainValues(select: SelectStmt): boolean {
  const { valuesLists, withClause, lockingClause, sortClause, limitCount, limitOffset } = select;
  return Boolean(valuesLists && !(withClause || lockingClause || sortClause || limitCount || limitOffset));
}

function stagingOf({ context }: Scope): ListStaging {
  if (!context.lists) throw unsupported('so long a list in this place');
  return context.lists;
}

/** Their locations are not in the statement's text. */
export function samplesOf(list: LongList, scope: Scope): readonly Node[][] {
  return present(stagingOf(scope).samples.get(list.id), 'the samples of a list');
}

/** The list's rows, as `bind` makes them of each piece. With `ordered`, they keep their order. */
export function stageList(
  list: LongList,
  scope: Scope,
  { columns, ordered }: { readonly columns: readonly Column[]; readonly ordered: boolean },
  bind: (rows: readonly Node[][], scope: Scope) => Branch = (rows, own) => converted(rows, columns, own),
): Branch {
  spend(scope, 'queries');
  const { context } = scope;
  const pieces = () =>
    list.map(({ rows, text }) => bindStatement(text, context, (own) => bind(rows, inClause(own, 'VALUES'))));
  const name = stagingOf(scope).stage(
    columns.map(({ type }) => type),
    pieces,
    list.id,
  );
  const place = context.newColumn('place', BIGINT);
  const all = ordered ? [...columns, place] : columns;
  const input: Plan = { kind: 'provided', name, columns: all, sources: [...all.keys()] };
  if (!ordered) return { plan: input, columns };
  const sorted: Plan = { kind: 'sort', input, keys: [{ column: place, descending: false, nullsFirst: false }] };
  return {
    plan: { kind: 'project', input: sorted, items: columns.map((column) => ({ column, expression: column })) },
    columns,
  };
}

export function converted(
  nodes: readonly Node[][],
  columns: readonly Column[],
  scope: Scope,
  { how = 'implicit', onlyCompared = false }: { how?: 'implicit' | 'explicit'; onlyCompared?: boolean } = {},
): Branch {
  const convert = (node: Node, type: SqlType): Expression =>
    at(scope.text, locationOf(node), () => {
      const value = coerce(bindExpression(node, scope), type, how, scope.context.environment);
      return onlyCompared ? value : refusingPadding(value);
    });
  const rows = nodes.map((row) => columns.map(({ type }, index) => convert(present(row[index]), type)));
  return { plan: { kind: 'values', columns, rows }, columns };
}
