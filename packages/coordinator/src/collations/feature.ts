import {
  BUILTIN_COLLATIONS,
  type DefinedCollation,
  markOf,
  put,
  type Schema,
  type SqlType,
  schemasIn,
  tablesIn,
  typesUsedBy,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { resolveCollation, type TableName } from '@colonnade/sql';
import { giveAway } from '../definitions/roles/owners.ts';
import { dropWithDependents } from '../definitions/tables/drop-table.ts';
import { collationsIn, lookUpCollation } from '../names/collations.ts';
import { labelOf, missing, schemaForNew, written } from '../names/lookup.ts';
import { typeCatalog } from '../names/types.ts';
import type { DefinitionContext, NameContext } from '../session/contexts.ts';
import type { Feature } from '../statements/features.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { READERS } from './read.ts';

export const collations: Feature = {
  statements: {
    createCollation: { read: READERS, writes: true, run: createCollation },
    alterCollation: { writes: true, run: alterCollation },
    dropCollation: { writes: true, run: dropCollation },
  },
};

const isTaken = (context: NameContext, schema: Schema, name: string): boolean =>
  collationsIn(context).some((other) => other.schema === schema.id && other.name === name);

const taken = (name: string): ColonnadeError => new ColonnadeError('42710', `collation "${name}" already exists`);

async function createCollation(context: DefinitionContext, statement: StatementOf<'createCollation'>): Promise<Result> {
  const { name } = statement.name;
  const schema = await schemaForNew(context, statement.name);
  const like = resolveCollation(statement.like, typeCatalog(context));
  if (like === 'default') throw new ColonnadeError('42P17', 'collation "default" cannot be copied');
  if (!isTaken(context, schema, name)) {
    const [id, mark] = [await context.newId(), markOf(schema.name, name, like)];
    context.transaction.add([put('collations', { id, schema: schema.id, name, owner: context.owner.id, mark })]);
  } else if (statement.ifNotExists) context.notices.push(`collation "${name}" already exists, skipping`);
  else throw taken(name);
  return { tag: 'CREATE COLLATION' };
}

function requireOwn(context: NameContext, name: TableName): DefinedCollation {
  const found = lookUpCollation(context, name);
  if (found && context.rights.actsAs(found.owner)) return found;
  if (found || BUILTIN_COLLATIONS.has(name.name))
    throw new ColonnadeError('42501', `must be owner of collation ${name.name}`);
  throw new ColonnadeError('42704', `collation "${written(name)}" does not exist`);
}

async function alterCollation(context: DefinitionContext, statement: StatementOf<'alterCollation'>): Promise<Result> {
  const old = requireOwn(context, statement.name);
  const { kind, to } = statement.change;
  if (kind === 'setOwner') giveAway(context, { collection: 'collations', object: old }, to);
  else {
    const name = kind === 'rename' ? to : old.name;
    const own = present(context.state.schemas.get(old.schema));
    const schema = kind === 'rename' ? own : await schemaForNew(context, { schema: to, name });
    if (isTaken(context, schema, name) && (kind === 'rename' || schema.id !== own.id)) throw taken(name);
    context.transaction.add([put('collations', { ...old, schema: schema.id, name })]);
  }
  return { tag: 'ALTER COLLATION' };
}

function dropCollation(context: DefinitionContext, { names, ifExists, cascade }: StatementOf<'dropCollation'>): Result {
  const found = names.flatMap((name) =>
    lookUpCollation(context, name) || BUILTIN_COLLATIONS.has(name.name)
      ? [requireOwn(context, name)]
      : missing(context, ifExists, '42704', `collation "${written(name)}"`),
  );
  for (const collation of found) {
    const user = userOf(context, collation);
    if (user && cascade) throw unsupported('DROP COLLATION … CASCADE of a collation that is in use');
    if (user)
      throw new ColonnadeError('2BP01', `cannot drop collation ${collation.name} because ${user} depends on it`);
  }
  const dropped = [...new Set(found)].map((object) => ({ collection: 'collations' as const, object }));
  dropWithDependents(context, dropped, cascade);
  return { tag: 'DROP COLLATION' };
}

function userOf({ state, database }: NameContext, { id, mark }: DefinedCollation): string | undefined {
  const schemas = schemasIn(state, database.id).map((schema) => schema.id);
  const hasIt = ({ type }: { readonly type: SqlType }): boolean => type.collation === mark;
  const table = tablesIn(state, schemas).find((own) => own.columns.some(hasIt) || typesUsedBy(own).includes(id));
  const domain = [...state.types.values()].find((type) => schemas.includes(type.schema) && hasIt(type));
  return table ? labelOf(table) : domain && `type "${domain.name}"`;
}
