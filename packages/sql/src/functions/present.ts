import { isSentAsText, TEXT } from '@colonnade/catalog';
import type { Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { inputsOf } from '../plan/traverse.ts';
import { presentedType } from './catalog/domains.ts';
import { call, textLiteral } from './constructors.ts';
import type { Environment } from './environment.ts';
import { flattened, refusingShapes } from './library/array-parts.ts';
import { outputText } from './library/output.ts';
import { builderFor } from './resolve.ts';
import { arrayOf, elementOf, isZoned } from './types/categories.ts';

const NO_ARROW_FORM = textLiteral(
  'an array of several dimensions, or one that does not start at 1, is not supported in an Arrow result: cast it to text or JSON',
);

/** Whether the value is, or is passed on from, a cast such as `indkey::int2[]`. */
function isCastVector(value: Expression | undefined, plan: Plan): boolean {
  if (value?.kind === 'call')
    return value.name === 'with lower bound' || (value.name === 'cast' && isCastVector(value.args[0], plan));
  if (value?.kind !== 'column') return false;
  const made = plan.kind === 'project' ? plan.items.find(({ column }) => column.id === value.id) : undefined;
  return inputsOf(plan).some((input) => isCastVector(made?.expression ?? value, input));
}

/**
 * A client would take the header that gives an array's shape for elements. Release 0.1.0 sent the array of a catalog's
 * vector, which starts at 0, as a list. `plan` gives the columns that the value reads.
 */
export function asArrowList(value: Expression, plan: Plan): Expression {
  if (value.type.kind !== 'array') return value;
  return isCastVector(value, plan) ? flattened(value) : refusingShapes(value, NO_ARROW_FORM);
}

/** What a client is sent: `char` padded and `numeric` as text, or with `asText` PostgreSQL's text of any type. */
export function presentColumn(column: Expression, asText: boolean, environment: Environment): Expression {
  const build = builderFor(environment);
  const { type } = column;
  if (asText || presentedType(type) !== type) return build.cast(outputText(build, column), TEXT);
  const text = type.kind === 'array' ? arrayOf(TEXT) : TEXT;
  if (elementOf(type).kind === 'numeric' || (isSentAsText(type) && isZoned(type))) return build.cast(column, text);
  return elementOf(type).kind === 'char' || isSentAsText(type) ? call('padded', [column], text) : column;
}
