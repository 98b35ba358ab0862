// Which unique indexes an ON CONFLICT is about.

import { type Index, type KeyPart, keyPartsOf, type SqlType, type StoredTable, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import {
  bindCheck,
  bindKeyPart,
  type Column,
  type ConflictTarget,
  type conflictOf,
  type Expression,
  isNull,
  isStrict,
  not,
} from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { columnFinder } from '../queries/some-stored-row.ts';
import type { BindingContext } from '../session/contexts.ts';
import { uniqueIndexes } from './keys.ts';

type Conflict = NonNullable<ReturnType<typeof conflictOf>>;

/** Is given the table's columns. */
type BindTarget = (columns: readonly Column[]) => ConflictTarget;

/** Of several on one key, that which covers the most rows comes first. */
export function arbitersOf(
  context: BindingContext,
  table: StoredTable,
  conflict: Conflict,
  bindTarget: BindTarget,
): Index[] {
  const arbiters = indexesMeant(context, table, conflict, bindTarget);
  if (!arbiters.some(({ deferral }) => deferral)) return arbiters;
  throw new ColonnadeError('55000', 'ON CONFLICT does not support deferrable unique constraints as arbiters');
}

function indexesMeant(
  context: BindingContext,
  table: StoredTable,
  { infers, constraint }: Conflict,
  bindTarget: BindTarget,
): Index[] {
  const valid = uniqueIndexes(table).filter(({ invalid }) => !invalid);
  if (constraint) {
    const named = valid.filter(({ name }) => name === constraint);
    if (named.length > 0) return named;
    throw new ColonnadeError('42704', `constraint "${constraint}" for table "${table.name}" does not exist`);
  }
  if (!infers) return valid;
  const binding = bindContext(context);
  const columns = table.columns.map(({ name, type }) => context.newColumn(name, type));
  const column = columnFinder(table, columns);
  const target = bindTarget(columns);
  const fits = (index: Index): boolean => {
    const parts = keyPartsOf(index).map((part) => ({
      part,
      shape: shapeOf(bindKeyPart(part, table, column, binding)),
    }));
    return (
      parts.every(({ shape }) => target.keys.some(({ value }) => shapeOf(value) === shape)) &&
      target.keys.every((key) => parts.some(({ part, shape }) => shapeOf(key.value) === shape && agrees(key, part))) &&
      implies(target.where, index.where && bindCheck(index.where, table, column, binding))
    );
  };
  const narrowness = ({ where, nullsNotDistinct }: Index): number => 2 * Number(!!where) + Number(!nullsNotDistinct);
  const arbiters = valid.filter(fits).sort((a, b) => narrowness(a) - narrowness(b));
  if (arbiters.length > 0) return arbiters;
  throw new ColonnadeError(
    '42P10',
    'there is no unique or exclusion constraint matching the ON CONFLICT specification',
  );
}

/** An index that names no operator class has the default one, which is called after a type. */
function agrees({ collation, operatorClass }: ConflictTarget['keys'][number], part: KeyPart): boolean {
  const sameClass = part.operatorClass ? operatorClass === part.operatorClass : !operatorClass?.includes('pattern');
  return (!collation || collation === part.collation) && (!operatorClass || sameClass);
}

function implies(given: Expression | undefined, wanted: Expression | undefined): boolean {
  const known = new Set(
    argumentsOf('and', given)
      .flatMap((fact) => [fact, ...notNullsBy(fact)])
      .map(shapeOf),
  );
  return argumentsOf('and', wanted).every((one) =>
    [one, ...argumentsOf('or', one)].some((way) => known.has(shapeOf(way))),
  );
}

function argumentsOf(junction: string, condition: Expression | undefined): readonly Expression[] {
  if (!condition) return [];
  return condition.kind === 'call' && condition.name === junction ? condition.args : [condition];
}

const notNullsBy = (fact: Expression): Expression[] =>
  fact.kind === 'call' && isStrict(fact) && fact.name !== 'in' ? fact.args.map((arg) => not(isNull(arg))) : [];

const isText = ({ kind }: SqlType): boolean => kind === 'text' || kind === 'varchar';

/** A dump spells out the casts to `text` that a statement leaves implicit, so they do not count. */
function shapeOf(expression: Expression): string {
  const type = isText(expression.type) ? 'text' : typeName(expression.type);
  if (expression.kind === 'literal') return JSON.stringify([type, expression.value?.toString()]);
  if (expression.kind !== 'call') return expression.kind === 'column' ? `#${expression.id}` : expression.kind;
  const { name, args } = expression;
  if (name === 'cast' && expression.type.kind === 'text' && args[0] && isText(args[0].type)) return shapeOf(args[0]);
  return `${name}(${args.map(shapeOf)}) ${type}`;
}
