// How the kernel is told of a row's fields (native/types/row/field_type.cc). It never holds users' text as it is.
import type { SqlType } from '../../types.ts';
import { oidOf } from '../defined.ts';
import type { TypeDescription } from '../description.ts';
import { hexOf } from '../enum/labels.ts';
import { fieldsOf, type RowField } from './fields.ts';

export type Describe = (type: SqlType) => TypeDescription;

/** Unless it is `whole`, it lacks the names and the modifiers, which only matter to one who reads a value. */
export function specificationOf(type: SqlType, describe: Describe, whole: boolean): string {
  const member = ({ name, type: own, domain }: RowField): string => {
    const inner = specificationOf(own, describe, whole);
    const oid = domain === undefined || own.kind === 'array' ? describe(own).oid : oidOf(domain);
    return `${oid}_${whole ? hexOf(name) : ''}_${inner.length}_${inner}`;
  };
  if (type.kind === 'array') return `array:${member({ name: '', type: type.element })}`;
  if (type.kind === 'row') return `row:${fieldsOf(type).map(member).join('')}`;
  const { codec } = describe(type);
  if (codec && type.kind !== 'timetz') return `codec:${codec}`;
  const { length, precision, scale }: { kind: string; length?: number; precision?: number; scale?: number } = type;
  return whole ? `${type.kind}:${length ?? precision ?? ''}_${scale ?? ''}` : type.kind.replace('decimal', 'numeric');
}
