import { BIGINT, INTEGER, SMALLINT, type SqlType, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { ColumnDef, Constraint, TypeName } from 'libpg-query';
import type { ColumnDefinition, ConstraintDefinition } from '../../statement/tables.ts';
import { readCollation } from '../collation.ts';
import type { ExpressionTexts } from '../expression-text.ts';
import { at } from '../position.ts';
import { bodiesOf, builtinName, refuseClauses } from '../tree.ts';
import { writtenType } from '../types.ts';
import { constraintDefinition, withAttributes } from './constraints.ts';
import { identityOptions } from './sequence-options.ts';
import { compressionNamed, storageNamed } from './tuning.ts';

const SERIALS = new Map<string, SqlType>([
  ['smallserial', SMALLINT],
  ['serial2', SMALLINT],
  ['serial', INTEGER],
  ['serial4', INTEGER],
  ['bigserial', BIGINT],
  ['serial8', BIGINT],
]);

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
  let properties: Partial<ColumnDefinition> = serial ? { sequence: {}, notNull: true } : {};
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
          : columnProperty(constraint, texts.text, (expression) => texts.of(expression, locations));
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
  text: string,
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
      return { sequence: identityOptions(tree, text), notNull: true };
    default:
      return undefined;
  }
}

function generationOf(tree: Constraint, texts: ExpressionTexts): Partial<ColumnDefinition> {
  refuseClauses({ 'a generated column that is not STORED': tree.generated_kind !== 's' });
  return { generation: texts.enclosed(tree.location) };
}

/** As in PostgreSQL 15, a name that is given to NOT NULL or DEFAULT is not kept. */
function combined(
  name: string,
  known: Partial<ColumnDefinition>,
  added: Partial<ColumnDefinition>,
  tree: Constraint,
): Partial<ColumnDefinition> {
  refuseClauses({ 'NOT NULL NO INHERIT': tree.is_no_inherit });
  if (known.notNull !== undefined && added.notNull !== undefined && known.notNull !== added.notNull) {
    throw new ColonnadeError('42601', `conflicting NULL/NOT NULL declarations for column "${name}"`);
  }
  if ((known.default ?? known.sequence ?? known.generation) && (added.default ?? added.sequence ?? added.generation)) {
    throw new ColonnadeError('42601', `multiple default values specified for column "${name}"`);
  }
  return { ...known, ...added };
}
