// From a type's name to its definition.

import {
  type DefinedType,
  findSchema,
  findTable,
  findType,
  type Schema,
  type SqlType,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import {
  checkStorable,
  type DeclaredType,
  type DefinedName,
  isBuiltinType,
  resolveType,
  type TableName,
  type TypeCatalog,
  withDeclaredCollation,
} from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { lookUpCollation } from './collations.ts';
import { lookUpRelation, schemasToSearch, written } from './lookup.ts';
import { functionCatalog } from './routines.ts';
import { rowTypeOf, typeWithId } from './row-types.ts';
import { SYSTEM_SCHEMAS } from './search-path.ts';
import { requireSequence } from './sequences.ts';

export function lookUpType(context: NameContext, name: TableName): DefinedType | undefined {
  if (SYSTEM_SCHEMAS.includes(name.schema ?? '')) return undefined;
  return schemasToSearch(context, name)
    .map((schema) => findType(context.state, schema.id, name.name))
    .find(Boolean);
}

export function typeCatalog(context: NameContext): TypeCatalog {
  const ofTable = (table: Table | undefined): DefinedType | undefined => table && rowTypeOf(context, table);
  const inSchema = ({ id }: Schema, name: string): DefinedType | undefined =>
    findType(context.state, id, name) ?? ofTable(findTable(context.state, id, name));
  return {
    functions: functionCatalog(context),
    sequence: (name) => requireSequence(context, name).id,
    relation: (name) => (SYSTEM_SCHEMAS.includes(name.schema ?? '') ? undefined : lookUpRelation(context, name)?.id),
    findCollation: (name) => lookUpCollation(context, name),
    getCollation: (id) => context.state.collations.get(id),
    find: (name) =>
      SYSTEM_SCHEMAS.includes(name.schema ?? '')
        ? undefined
        : schemasToSearch(context, name)
            .map((schema) => inSchema(schema, name.name))
            .find(Boolean),
    get(id) {
      const type = typeWithId(context, id);
      return type && context.state.schemas.get(type.schema)?.database === context.database.id ? type : undefined;
    },
    ofTable({ schema, name }) {
      const home = findSchema(context.state, context.database.id, schema);
      const type = ofTable(home && findTable(context.state, home.id, name))?.type;
      return type?.kind === 'row' ? type : undefined;
    },
  };
}

/** One that the user may change. */
export function requireOwnType(context: NameContext, name: TableName, domain = false): DefinedType {
  const type = requireDefinedType(context, name, domain);
  if (!context.rights.actsAs(type.owner)) throw new ColonnadeError('42501', `must be owner of type ${type.name}`);
  return type;
}

export function requireDefinedType(context: NameContext, name: TableName, domain: boolean): DefinedType {
  const type = lookUpType(context, name);
  if (!type && name.schema === undefined && isBuiltinType(name.name))
    throw new ColonnadeError('42501', `permission denied: type "${name.name}" cannot be changed`);
  if (!type) throw new ColonnadeError('42704', `type "${written(name)}" does not exist`);
  if (domain && !type.domain) throw new ColonnadeError('42809', `"${type.name}" is not a domain`);
  return type;
}

/** A column or the like, with the type that its `typeName` means, and the collation that it names. */
export function withType<Typed extends { readonly type?: SqlType; readonly typeName?: DefinedName | undefined }>(
  context: NameContext,
  { typeName, ...rest }: Typed,
  isStored = true,
): Omit<Typed, 'typeName'> & Partial<DeclaredType> {
  const defined = typeName && lookUpType(context, typeName);
  if (defined && !context.rights.onType(defined))
    throw new ColonnadeError('42501', `permission denied for type ${defined.name}`);

  const catalog = typeCatalog(context);
  const typed = { ...rest, ...(typeName && resolveType(typeName, catalog)) };
  if (typed.type && isStored) checkStorable(typed.type);
  return typed.type ? { ...typed, type: withDeclaredCollation(typed.type, rest.type?.collation, catalog) } : typed;
}
