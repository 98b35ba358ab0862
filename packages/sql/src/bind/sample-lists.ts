import { typeName } from '@colonnade/catalog';
import type { Steps } from '@colonnade/protocol';
import type { InsertStmt, Node } from 'libpg-query';
import { asDecimalLiteral } from '../functions/constructors.ts';
import { isInteger } from '../functions/index.ts';
import { unlessItFails } from '../functions/values/errors.ts';
import { LongList, longRowsIn, type Piece } from '../parse/long/long-list.ts';
import { bodyIf, tagOf } from '../parse/tree.ts';
import type { Expression } from '../plan/expression.ts';
import type { Statement } from '../statement/statement.ts';
import type { BindContext, ListStaging } from './context.ts';
import { bindExpression } from './expressions/expression.ts';
import { isPlainValues } from './long-lists.ts';
import { inClause, statementScope } from './scope.ts';
import { BINDERS } from './statement.ts';

const NUMBER = /^[ \t-\r]*[-+]?(\d{1,99}(\.\d{0,99})?|\.\d{1,99})(e[-+]?\d{1,2})?[ \t-\r]*$/i;

/** For each of a statement's long lists, rows that have between them every kind of value of each of its columns. */
export function* sampleLists(statement: Statement, context: BindContext): Steps<ListStaging['samples']> {
  const samples = new Map<number, Node[][]>();
  for (const list of listsIn(statement)) {
    if (samples.has(list.id)) continue;
    const [seen, kept] = [new Set<string>(), [] as Node[][]];
    const sample = ({ rows, text }: Piece): void => {
      const scope = inClause(statementScope(text, context, BINDERS), 'VALUES');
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
