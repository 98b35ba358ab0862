import { descriptionOf, physicalOf, type SqlType } from '@colonnade/catalog';
import { codecBits } from './codecs.ts';

export function typeCode(type: SqlType): number {
  if (type.kind === 'array') return typeCode(type.element) + (1 << 8);
  const { code } = physicalOf(type);
  return type.kind === 'decimal' ? code | (type.precision << 16) | (type.scale << 24) : code + codecBits(type);
}

/** 0 for bits, strings and lists. */
export function plainWidth(type: SqlType): number {
  return type.kind === 'array' ? 0 : physicalOf(type).width;
}

export function isText(type: SqlType): boolean {
  return type.kind !== 'array' && descriptionOf(type).physical === 'text';
}
