import { isSentAsText, TEXT } from '@colonnade/catalog';
import type { Expression } from '../plan/expression.ts';
import { presentedType } from './catalog/domains.ts';
import { call } from './constructors.ts';
import type { Environment } from './environment.ts';
import { outputText } from './library/output.ts';
import { builderFor } from './resolve.ts';
import { arrayOf, elementOf, isZoned } from './types/categories.ts';

/** What a client is sent: `char` padded and `numeric` as text, or with `asText` PostgreSQL's text of any type. */
export function presentColumn(column: Expression, asText: boolean, environment: Environment): Expression {
  const build = builderFor(environment);
  const { type } = column;
  if (asText || presentedType(type) !== type) return build.cast(outputText(build, column), TEXT);
  const text = type.kind === 'array' ? arrayOf(TEXT) : TEXT;
  if (elementOf(type).kind === 'numeric' || (isSentAsText(type) && isZoned(type))) return build.cast(column, text);
  return elementOf(type).kind === 'char' || isSentAsText(type) ? call('padded', [column], text) : column;
}
