import { TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { textLiteral } from '../constructors.ts';
import { argumentType, type Builder, type Definition, define } from '../definition.ts';
import { elementOf } from '../types/categories.ts';
import { formatValue } from '../values/output.ts';
import { eachElement, outputSql } from './casts.ts';

/** The text that PostgreSQL prints for a value. A cast differs from it for `boolean` and `char`. */
export function outputText(build: Builder, value: Expression): Expression {
  if (value.kind === 'literal' && value.padded !== undefined) return textLiteral(value.padded);
  const { kind } = value.type;
  return kind === 'boolean' || kind === 'char' ? build.call('output', value) : build.cast(value, TEXT);
}

export const OUTPUT: readonly Definition[] = [
  define('output(any): text', {
    key: 'output',
    internal: true,
    safe: true,
    kernel: (call) => outputSql('$1', argumentType(call, 0)),
    fold: (call, value) => formatValue(value, argumentType(call, 0), 'UTC'),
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
