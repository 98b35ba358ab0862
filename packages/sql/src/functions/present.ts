import { isSentAsText, TEXT } from '@colonnade/catalog';
import type { Expression } from '../plan/expression.ts';
import { presentedType } from './catalog/domains.ts';
import { call, textLiteral } from './constructors.ts';
import type { Environment } from './environment.ts';
import { refusingShapes } from './library/array-parts.ts';
import { outputText } from './library/output.ts';
import { builderFor } from './resolve.ts';
import { arrayOf, elementOf, isZoned } from './types/categories.ts';

const NO_ARROW_FORM = textLiteral(
  'an array of several dimensions, or one that does not start at 1, is not supported in an Arrow result: cast it to text or JSON',
);

/** A client would take the header that gives an array's shape for elements. */
export const asArrowList = (value: Expression): Expression => refusingShapes(value, NO_ARROW_FORM);

/** What a client is sent: `char` padded and `numeric` as text, or with `asText` PostgreSQL's text of any type. */
export function presentColumn(column: Expression, asText: boolean, environment: Environment): Expression {
  const build = builderFor(environment);
  const { type } = column;
  if (asText || presentedType(type) !== type) return build.cast(outputText(build, column), TEXT);
  const text = type.kind === 'array' ? arrayOf(TEXT) : TEXT;
  if (elementOf(type).kind === 'numeric' || (isSentAsText(type) && isZoned(type))) return build.cast(column, text);
  return elementOf(type).kind === 'char' || isSentAsText(type) ? call('padded', [column], text) : column;
}
