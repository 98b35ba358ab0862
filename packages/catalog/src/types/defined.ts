// What the types that the catalog defines have in common.
import type { SqlType } from '../types.ts';
import { pgType } from './description.ts';

/** Clients take any lower OID for the system's own. */
export const FIRST_USER_OID = 16_384;

/** Of a role, a database, a schema, a table or a type. */
export const oidOf = (id: number): number => FIRST_USER_OID + id;

/** The OID of an array of such a type is this far above the type's own. */
export const ARRAY_OID_DISTANCE = 2 ** 29;

export interface Defined {
  readonly id: number;
  readonly name: string;
  /** As SQL writes it, with its schema unless that is `public`. */
  readonly spelling: string;
}

export function definedPgType({ id, name }: Pick<Defined, 'id' | 'name'>, length: number): ReturnType<typeof pgType> {
  return pgType(name, oidOf(id), oidOf(id) + ARRAY_OID_DISTANCE, length);
}

/** The catalog object that defines the type, or its elements' type. */
export function definitionIdOf(type: SqlType): number | undefined {
  const scalar = type.kind === 'array' ? type.element : type;
  return 'id' in scalar ? scalar.id : undefined;
}
