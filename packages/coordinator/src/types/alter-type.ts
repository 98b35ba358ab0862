import {
  currentType,
  type DefinedType,
  definitionIdsIn,
  put,
  type SqlType,
  withCurrentTypes,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { isBuiltinType } from '@colonnade/sql';
import { giveAway } from '../definitions/roles/owners.ts';
import { dropWithDependents } from '../definitions/tables/drop-table.ts';
import { checkFreeName } from '../definitions/types/new-type.ts';
import { missing, schemaForNew, written } from '../names/lookup.ts';
import { spellingOf } from '../names/row-types.ts';
import { lookUpType, requireOwnType } from '../names/types.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';

/** Puts the new definition in the catalog, and in the columns and types that have a copy. */
export function redefineType(context: DefinitionContext, defined: DefinedType): void {
  context.transaction.add([put('types', defined)]);
  const { types, tables } = context.state;
  const hasIt = ({ type }: { readonly type: SqlType }): boolean => definitionIdsIn(type).includes(defined.id);
  const holders = [...types.values()].filter((other) => other.id !== defined.id && hasIt(other));
  context.transaction.add([
    ...holders.map((holder) => put('types', { ...holder, type: currentType(holder.type, types) })),
    ...[...tables.values()].flatMap((table) =>
      table.columns.some(hasIt) ? [put('tables', withCurrentTypes(table, types))] : [],
    ),
  ]);
}

export async function alterType(
  context: DefinitionContext,
  { name: given, domain, change }: StatementOf<'alterType'>,
): Promise<Result> {
  const old = requireOwnType(context, given, domain);
  const done = { tag: domain ? 'ALTER DOMAIN' : 'ALTER TYPE' };
  if (change.kind === 'setOwner') {
    giveAway(context, { collection: 'types', object: old }, change.to);
    return done;
  }
  const moves = change.kind === 'setSchema';
  const name = moves ? old.name : change.to;
  const schema = moves
    ? await schemaForNew(context, { schema: change.to, name })
    : present(context.state.schemas.get(old.schema));
  if (moves && schema.id === old.schema) return done;
  checkFreeName(context, schema, name);
  const type = old.domain ? old.type : { ...old.type, name, spelling: spellingOf(schema, name) };
  redefineType(context, { ...old, schema: schema.id, name, type });
  return done;
}

export function dropType(
  context: DefinitionContext,
  { names, domain, ifExists, cascade }: StatementOf<'dropType'>,
): Result {
  const types = names.flatMap((name) =>
    lookUpType(context, name) || isBuiltinType(written(name))
      ? [requireOwnType(context, name, domain)]
      : missing(context, ifExists, '42704', `type "${written(name)}"`),
  );
  dropWithDependents(
    context,
    [...new Set(types)].map((object) => ({ collection: 'types', object })),
    cascade,
  );
  return { tag: domain ? 'DROP DOMAIN' : 'DROP TYPE' };
}
