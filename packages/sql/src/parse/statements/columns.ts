import { BIGINT, type Identity, INTEGER, SMALLINT, type SqlType, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { ColumnDef, Constraint, TypeName } from 'libpg-query';
import type { ColumnDefinition, ConstraintDefinition } from '../../statement/tables.ts';
import { readCollation } from '../collation.ts';
import type { ExpressionTexts } from '../expression-text.ts';
import { firstRepeated } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, builtinName, refuseClauses, wordOf } from '../tree.ts';
import { writtenType } from '../types.ts';
import { constraintDefinition, withAttributes } from './constraints.ts';
import { redundantOptions } from './roles.ts';
import { compressionNamed, storageNamed } from './tuning.ts';

const SERIALS = new Map<string, SqlType>([
  ['smallserial', SMALLINT],
  ['serial2', SMALLINT],
  ['serial', INTEGER],
  ['serial4', INTEGER],
  ['bigserial', BIGINT],
  ['serial8', BIGINT],
]);
const SERIAL: Identity = { always: false, start: 1, increment: 1 };

/** The column, and the constraints on it that are the table's. */
export function columnDefinition(
  tree: ColumnDef,
  texts: ExpressionTexts,
): { column: ColumnDefinition; constraints: ConstraintDefinition[] } {
  refuseClauses({
    'OPTIONS on a column': tree.fdwoptions,
  });
  const name = present(tree.colname);
  const { typeName } = tree;
  const serial = typeName && serialType(typeName);
  const declared =
    typeName && !serial ? writtenType(typeName, texts.text, tree.collClause) : { type: serial ?? UNKNOWN };
  const { type } = declared;
  if (tree.collClause && (serial || !typeName)) readCollation(tree.collClause, type);
  const written = withAttributes(bodiesOf(tree.constraints, 'Constraint'));
  const locations = [tree.collClause?.location, ...written.map((constraint) => constraint.location)];
  let properties: Partial<ColumnDefinition> = serial ? { identity: SERIAL, notNull: true } : {};
  const constraints: ConstraintDefinition[] = [];
  if (tree.compression ?? tree.storage_name)
    properties = {
      ...properties,
      tuning: { compression: compressionNamed(tree.compression), storage: storageNamed(tree.storage_name) },
    };
  for (const constraint of written) {
    at(texts.text, constraint.location, () => {
      const property =
        constraint.contype === 'CONSTR_GENERATED'
          ? generationOf(constraint, texts)
          : columnProperty(constraint, type, (expression) => texts.of(expression, locations));
      if (property) properties = combined(name, properties, property, constraint);
      else constraints.push(constraintDefinition(constraint, texts, name));
    });
  }
  return { column: { name, ...declared, notNull: false, ...properties }, constraints };
}

function serialType({ names, arrayBounds, typmods }: TypeName): SqlType | undefined {
  return arrayBounds || typmods ? undefined : SERIALS.get(builtinName(names));
}

function columnProperty(
  tree: Constraint,
  type: SqlType,
  textOf: ExpressionTexts['of'],
): Partial<ColumnDefinition> | undefined {
  switch (tree.contype) {
    case 'CONSTR_NULL':
      return { notNull: false };
    case 'CONSTR_NOTNULL':
      return { notNull: true };
    case 'CONSTR_DEFAULT':
      return { default: textOf(present(tree.raw_expr)) };
    case 'CONSTR_IDENTITY':
      return { identity: identityOf(tree, type), notNull: true };
    default:
      return undefined;
  }
}

function generationOf(tree: Constraint, texts: ExpressionTexts): Partial<ColumnDefinition> {
  refuseClauses({ 'a generated column that is not STORED': tree.generated_kind !== 's' });
  return { generation: texts.enclosed(tree.location) };
}

function combined(
  name: string,
  known: Partial<ColumnDefinition>,
  added: Partial<ColumnDefinition>,
  tree: Constraint,
): Partial<ColumnDefinition> {
  refuseClauses({ 'a name for NOT NULL or DEFAULT': tree.conname, 'NOT NULL NO INHERIT': tree.is_no_inherit });
  if (known.notNull !== undefined && added.notNull !== undefined && known.notNull !== added.notNull) {
    throw new ColonnadeError('42601', `conflicting NULL/NOT NULL declarations for column "${name}"`);
  }
  if ((known.default ?? known.identity ?? known.generation) && (added.default ?? added.identity ?? added.generation)) {
    throw new ColonnadeError('42601', `multiple default values specified for column "${name}"`);
  }
  return { ...known, ...added };
}

function identityOf(tree: Constraint, type: SqlType): Identity {
  if (type.kind !== 'smallint' && type.kind !== 'integer' && type.kind !== 'bigint') {
    throw new ColonnadeError('22023', 'identity column type must be smallint, integer, or bigint');
  }
  const options = bodiesOf(tree.options, 'DefElem').map(({ defname = '', arg }): [string, number] => {
    const value = Number(arg && wordOf(arg));
    if ((defname === 'start' || defname === 'increment') && Number.isSafeInteger(value)) return [defname, value];
    const option = defname.toUpperCase().replace('_', ' ');
    throw unsupported(`the identity option ${option}${/^(START|INCREMENT)$/.test(option) ? ' beyond 2^53' : ''}`);
  });
  if (firstRepeated(options.map(([option]) => option))) throw redundantOptions();
  const { increment = 1, start = Math.sign(increment) } = Object.fromEntries(options);
  if (increment * start <= 0)
    throw new ColonnadeError('22023', 'START and INCREMENT must have one sign, and not be zero');
  return { always: tree.generated_when === 'a', start, increment };
}
