// Long lists in expressions. Each becomes a subquery, so a test against one is a join.
import { BOOLEAN, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { coerce, commonTypeOf, not, resolveFunction } from '../../functions/index.ts';
import { arrayOf, elementOf, isExact, lacksLength } from '../../functions/types/categories.ts';
import { isLongArray } from '../../functions/values/text.ts';
import type { LongList } from '../../parse/long/long-list.ts';
import { withoutPosition } from '../../parse/position.ts';
import type { Call, Column, Expression, Subquery } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { converted, samplesOf, stageList } from '../long-lists.ts';
import type { Scope } from '../scope.ts';
import { identify, keyOf } from '../terms.ts';
import { bindAll } from './expression.ts';
import { bindRow } from './operands.ts';
import { compareRows } from './rows.ts';

const longArrays = new WeakSet<Expression>();

export function bindInLongList(node: Node | undefined, list: LongList, scope: Scope): Expression {
  const row = bindRow(node, scope, 'once');
  const values = row.map((member) => member());
  const operands = (expressions: readonly Expression[]) => expressions.map((expression) => () => expression);
  const columns = withoutPosition(() => {
    const samples = samplesOf(list, scope).map((sample) => bindAll(sample, scope));
    const typed = samples.map((sample) =>
      sample.map((item, at) => (item.type.kind === 'unknown' ? (values[at] ?? item) : item)),
    );
    // This raises the error of a type that has no `=` with the value.
    for (const sample of typed) compareRows('=', operands(values), operands(sample), scope);
    return values.map((value, at) => {
      const items = samples.map((sample) => present(sample[at]));
      // The members of rows meet one by one. Exact numbers compare alike in any type that holds them.
      const known = items.filter(
        (item) => item.type.kind !== 'unknown' || item.kind !== 'literal' || item.value !== null,
      );
      const alone =
        known.length > 0 &&
        known.every(({ type }) => (values.length > 1 ? type.kind !== 'unknown' : isExact(type) && isExact(value.type)));
      return scope.context.newColumn('item', commonTypeOf(alone ? items : [value, ...items], 'IN'));
    });
  });
  const { plan } = stageList(list, scope, { columns, ordered: false }, (rows, own) =>
    converted(rows, columns, own, { onlyCompared: true }),
  );
  return anyOf(
    plan,
    compareRows('=', operands(values), operands(columns), scope),
    `${values.map(keyOf)} in ${list.id}`,
  );
}

/** With `element`, the array is under a cast. */
export function bindLongArray(list: LongList, scope: Scope, element?: SqlType): Expression {
  const samples = samplesOf(list, scope);
  if (samples.some((row) => row.length > 1)) throw unsupported('a row value outside a comparison');
  const type = element ?? withoutPosition(() => commonTypeOf(bindAll(samples.flat(), scope), 'ARRAY'));
  const column = scope.context.newColumn('element', type);
  const { plan } = stageList(list, scope, { columns: [column], ordered: true }, (rows, own) =>
    converted(rows, [column], own, { how: element ? 'explicit' : 'implicit' }),
  );
  const array: Subquery = {
    kind: 'subquery',
    mode: 'array',
    plan,
    column,
    type: type.kind === 'array' ? type : arrayOf(type),
  };
  longArrays.add(array);
  return identify(array, `${typeName(array.type)} of list ${list.id}`);
}

/** `= ANY` and `<> ALL` would go through the whole of a long array for each row. */
export function withLongArrayJoined(comparison: Expression, { context, clause }: Scope): Expression {
  if (comparison.kind !== 'call' || !['= any', '<> all'].includes(comparison.name)) return comparison;
  const [value, array] = comparison.args as [Expression, Expression];
  if (!context.lists || /^(CHECK|DEFAULT)/.test(clause.name) || !isLong(array)) return comparison;
  // An array of `char` cannot hold padding, which means nothing in a comparison.
  const text = array.kind === 'call' && lacksLength(elementOf(array.type)) ? array.args[0] : undefined;
  const listed = text ? coerce(text, arrayOf(TEXT), 'explicit', context.environment) : array;
  const elements = resolveFunction('unnest', [listed], context.environment) as Call;
  const column: Column = context.newColumn('element', elements.type);
  const test = resolveFunction(
    '=',
    [value, coerce(column, elementOf(array.type), 'explicit', context.environment)],
    context.environment,
  );
  const member = anyOf(
    { kind: 'generate', calls: [elements], columns: [column] },
    test,
    `${keyOf(value)} in ${keyOf(array)}`,
  );
  return comparison.name === '= any' ? member : not(member);
}

/** Neither kind is ever NULL. */
function isLong(array: Expression): boolean {
  if (array.kind === 'literal') return typeof array.value === 'string' && isLongArray(array.value);
  return array.kind === 'call'
    ? array.name.startsWith('cast') && isLong(present(array.args[0]))
    : longArrays.has(array);
}

function anyOf(plan: Plan, test: Expression, key: string): Subquery {
  return identify({ kind: 'subquery', mode: 'any', plan, test, type: BOOLEAN }, key);
}
