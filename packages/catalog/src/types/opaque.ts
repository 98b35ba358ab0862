// A type that is not implemented keeps its name and its text. It can be stored, copied and printed, and nothing more.
import { type Defined, definedPgType } from './defined.ts';
import { pgType, type TypeDescription } from './description.ts';

/** It is PostgreSQL's own, or has an `id` in the catalog, or else is only known to another system. */
export interface OpaqueType extends Partial<Defined> {
  readonly kind: 'opaque';
  readonly name: string;
}

declare module '../types.ts' {
  interface AddedTypes {
    opaque: OpaqueType;
  }
}

/** An array of `box` has a syntax of its own, so there is none here. */
const BUILT_IN = new Map(
  [
    pgType('xml', 142, 143, -1),
    pgType('point', 600, 1017, 16),
    pgType('lseg', 601, 1018, 32),
    pgType('path', 602, 1019, -1),
    pgType('box', 603, 0, 32),
    pgType('polygon', 604, 1027, -1),
    pgType('line', 628, 629, 24),
    pgType('circle', 718, 719, 24),
    pgType('tsvector', 3614, 3643, -1),
    pgType('tsquery', 3615, 3645, -1),
  ].map((entry) => [entry.name, entry]),
);

export function describeOpaque(type: OpaqueType): TypeDescription {
  const { id, name, spelling = name } = type;
  const builtin = id === undefined ? BUILT_IN.get(name) : undefined;
  return {
    ...(id === undefined ? (builtin ?? pgType(name, 0, 0, -1)) : definedPgType({ id, name }, -1)),
    type,
    category: builtin && !/^(xml|ts)/.test(name) ? 'G' : 'U',
    spell: () => spelling,
    physical: 'text',
    equality: 'none',
    unbounded: true,
    local: true,
    opaque: true,
    output: (value) => value,
    cast: (from) =>
      ['text', 'varchar', 'char'].includes(from.kind) ? { context: 'explicit', sql: (value) => value } : undefined,
  };
}

export const OPAQUE_TYPES: readonly TypeDescription[] = [...BUILT_IN.keys()].map((name) =>
  describeOpaque({ kind: 'opaque', name }),
);
