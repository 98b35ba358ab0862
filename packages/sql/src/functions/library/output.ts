import { TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { textLiteral } from '../constructors.ts';
import { argumentType, type Builder, type Definition, define } from '../definition.ts';
import { baseType, elementOf } from '../types/categories.ts';
import { declaredCast } from '../types/conversions.ts';
import { eachElement, outputSql } from './casts.ts';

/** The text that PostgreSQL prints for a value. A cast differs from it for `char`, and where the type declares one. */
export function outputText(build: Builder, value: Expression): Expression {
  if (value.kind === 'literal' && value.padded !== undefined) return textLiteral(value.padded);
  const differs = value.type.kind === 'char' || declaredCast(baseType(value.type), TEXT)?.sql;
  return differs ? build.call('output', value) : build.cast(value, TEXT);
}

export const LOST_PADDING = 'keeping the trailing spaces of a char of no length in this place';
const REFUSAL = `error('[0A000] ${LOST_PADDING} is not supported: use text, or char(n)')`;
const withoutSpaces = (text: string): string => `CASE WHEN suffix(${text}, ' ') THEN ${REFUSAL} ELSE ${text} END`;

export const OUTPUT: readonly Definition[] = [
  define('output(any): text', {
    key: 'output',
    internal: true,
    safe: true,
    kernel: (call) => outputSql('$1', argumentType(call, 0)),
  }),
  define('unpadded(any): any', {
    key: 'unpadded',
    internal: true,
    kernel: (call) =>
      call.type.kind === 'array'
        ? eachElement('$1', call.type, withoutSpaces)
        : `list_transform([$1], lambda e: ${withoutSpaces('e')})[1]`,
  }),
  define('padded(any): any', {
    key: 'padded',
    internal: true,
    safe: true,
    kernel: (call) => {
      const type = argumentType(call, 0);
      return eachElement('$1', type, (item) => outputSql(item, elementOf(type)));
    },
  }),
];
