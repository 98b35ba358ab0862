// From the name of a type that the catalog defines to its definition.
import {
  ARRAY_OID_DISTANCE,
  type DefinedCollation,
  type DefinedType,
  FIRST_USER_OID,
  type Routine,
  type RowType,
  type SqlType,
  type TypeUse,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { arrayOf } from '../functions/types/categories.ts';
import type { DefinedName, TableName } from '../statement/names.ts';
import type { CollationCatalog } from './collation.ts';

export interface FunctionCatalog {
  /** `rank` is the place of each one's schema in the search path, less that of `pg_catalog`. */
  named(name: TableName): readonly { readonly routine: Routine; readonly rank: number }[];
  get(id: number): Routine;
  /** Told which of those that it has named a call means. */
  readonly onChosen?: ((name: TableName, id: number) => void) | undefined;
}

/** What users have defined for expressions to name. */
export interface TypeCatalog extends CollationCatalog {
  readonly functions?: FunctionCatalog | undefined;
  find(name: TableName): DefinedType | undefined;
  get(id: number): DefinedType | undefined;
  /** The id of a sequence, whose names stored SQL keeps as it does those of types. Throws if there is none. */
  readonly sequence?: ((name: TableName) => number) | undefined;
  /** The id of the table, view or sequence that a `regclass` constant names, if it is one of those. */
  readonly relation?: ((name: TableName) => number | undefined) | undefined;
  /** A table's row type, which no search path or alias changes. */
  ofTable?: ((table: { readonly schema: string; readonly name: string }) => RowType | undefined) | undefined;
}

/** A domain's values have its base type. Of an array of a domain, `domain` is that of the elements. */
export interface DeclaredType {
  readonly type: SqlType;
  readonly domain?: number | undefined;
}

export function resolveType(name: DefinedName, types: TypeCatalog | undefined): DeclaredType {
  const { position } = name;
  const found = types?.find(name);
  const written = name.schema === undefined ? name.name : `${name.schema}.${name.name}`;
  if (!found) throw new ColonnadeError('42704', `type "${written}" does not exist`, { position });
  if (name.modified && found.type.kind === 'opaque') throw unsupported(`a modifier of type "${written}"`, { position });
  if (name.modified)
    throw new ColonnadeError('42601', `type modifier is not allowed for type "${written}"`, { position });
  if (!found.domain) return { type: name.array ? arrayOf(found.type) : found.type };
  if (name.array && found.type.kind === 'array') throw unsupported('an array of a domain over an array', { position });
  return { type: name.array ? arrayOf(found.type) : found.type, domain: found.id };
}

export function typeWithOid(oid: number, types: TypeCatalog): SqlType {
  const found = types.get((oid % ARRAY_OID_DISTANCE) - FIRST_USER_OID);
  if (!found || found.domain || oid >= 2 * ARRAY_OID_DISTANCE)
    throw unsupported(`a parameter of the type with OID ${oid}`);
  return oid < ARRAY_OID_DISTANCE ? found.type : arrayOf(found.type);
}

/** For SQL that the catalog keeps: its names mean the types that they meant when it was written. */
export function typesAsWritten(uses: readonly TypeUse[] | undefined, types: TypeCatalog): TypeCatalog {
  const find = ({ schema, name }: TableName): DefinedType | undefined => {
    const use = uses?.find(
      (known) => known.name === name && known.schema === schema && !known.isRelation && types.get(known.type),
    );
    return use && types.get(use.type);
  };
  const findCollation = ({ schema, name }: TableName): DefinedCollation | undefined =>
    uses?.flatMap((use) => (use.name === name && use.schema === schema && types.getCollation?.(use.type)) || [])[0];
  const sequence = (name: TableName): number =>
    uses?.find((known) => known.isSequence && known.name === name.name && known.schema === name.schema)?.type ??
    present(types.sequence)(name);
  return {
    ...types,
    findCollation,
    sequence: types.sequence && sequence,
    relation: ({ schema, name }) =>
      uses?.find((use) => use.isRelation && use.name === name && use.schema === schema)?.type,
    functions: types.functions && functionsAsWritten(uses ?? [], types.functions),
    find,
    get: (id) => types.get(id),
  };
}

/** Each was chosen once, so no built-in function hides it. */
function functionsAsWritten(uses: readonly TypeUse[], { get }: FunctionCatalog): FunctionCatalog {
  const named = ({ schema, name }: TableName): ReturnType<FunctionCatalog['named']> =>
    uses
      .filter((use) => use.isFunction && use.name === name && use.schema === schema)
      .map((use) => ({ routine: get(use.type), rank: -1 }));
  return { named, get };
}

/** The names that `bind` looks up, for the catalog to keep. Undefined if there is none. */
export function typesNamed(
  types: TypeCatalog | undefined,
  bind: (noting: TypeCatalog) => unknown,
): TypeUse[] | undefined {
  const uses = new Map<string, TypeUse>();
  const find = (written: TableName): DefinedType | undefined => {
    const { schema, name } = written;
    const found = types?.find(written);
    if (found) uses.set(JSON.stringify([schema, name]), { schema, name, type: found.id });
    return found;
  };
  const onChosen = ({ schema, name }: TableName, id: number): void =>
    void uses.set(JSON.stringify([schema, name, id]), { schema, name, isFunction: true, type: id });
  const findCollation = (written: TableName): DefinedCollation | undefined => {
    const { schema, name } = written;
    const found = types?.findCollation?.(written);
    if (found) uses.set(JSON.stringify([schema, name, found.id]), { schema, name, type: found.id });
    return found;
  };
  const sequence = (written: TableName): number => {
    const [{ schema, name }, type] = [written, present(types?.sequence)(written)];
    uses.set(JSON.stringify([schema, name, type]), { schema, name, isSequence: true, type });
    return type;
  };
  const relation = (written: TableName): number | undefined => {
    const [{ schema, name }, type] = [written, types?.relation?.(written)];
    if (type !== undefined)
      uses.set(JSON.stringify([schema, name, type, 'relation']), { schema, name, isRelation: true, type });
    return type;
  };
  bind({
    ...types,
    relation,
    findCollation,
    sequence: types?.sequence && sequence,
    functions: types?.functions && { ...types.functions, onChosen },
    find,
    get: (id) => types?.get(id),
  });
  return uses.size > 0 ? [...uses.values()] : undefined;
}
