import { type Defined, definedPgType } from '../defined.ts';
import type { TypeDescription } from '../description.ts';
import { hexOf } from './labels.ts';

export interface EnumType extends Defined {
  readonly kind: 'enum';
  /** From `packLabels`, in their order. */
  readonly labels: string;
}

declare module '../../types.ts' {
  interface AddedTypes {
    enum: EnumType;
  }
}

const described = new WeakMap<EnumType, TypeDescription>();

export function describeEnum(type: EnumType): TypeDescription {
  const description = described.get(type) ?? {
    ...definedPgType(type, 4),
    type,
    category: 'E',
    spell: () => type.spelling,
    physical: 'bytes',
    codec: `enum:${hexOf(type.spelling)};${type.labels}`,
    hashFamily: `enum ${type.id}`,
    local: true,
  };
  described.set(type, description);
  return description;
}
