// What making any kind of type has in common.
import {
  type Defined,
  type DefinedType,
  fieldsOf,
  findTable,
  findType,
  firstKey,
  packLabels,
  put,
  type RowField,
  type RowType,
  rowType,
  type Schema,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { checkRowType } from '@colonnade/sql';
import { spellingOf } from '../../names/row-types.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import { numberColumns } from '../../tables/columns.ts';

const MAX_LABELS = 10_000;
const MAX_LABEL_BYTES = 63;

export function checkFreeName({ state }: NameContext, schema: Schema, name: string): void {
  if (schema.session) throw unsupported('a temporary type');
  // A table's name is that of its rows' type.
  if (findType(state, schema.id, name) || findTable(state, schema.id, name) || name === 'citext')
    throw new ColonnadeError('42710', `type "${name}" already exists`);
}

export async function addType(
  context: DefinitionContext,
  schema: Schema,
  name: string,
  define: (own: Defined) => Pick<DefinedType, 'type' | 'domain' | 'sortOrders'>,
): Promise<DefinedType> {
  checkFreeName(context, schema, name);
  const id = await context.newId();
  const definition = define({ id, name, spelling: spellingOf(schema, name) });
  const type = { id, schema: schema.id, name, owner: context.owner.id, ...definition };
  context.transaction.add([put('types', type)]);
  return type;
}

export function checkLabels(labels: readonly string[]): void {
  if (labels.length > MAX_LABELS) throw new ColonnadeError('54000', `an enum has at most ${MAX_LABELS} labels`);
  const long = labels.find((label) => Buffer.byteLength(label) > MAX_LABEL_BYTES);
  if (long !== undefined)
    throw new ColonnadeError('42602', `invalid enum label "${long}"`, {
      detail: `Labels must be ${MAX_LABEL_BYTES} bytes or less.`,
    });
}

export function defineEnum(
  context: DefinitionContext,
  schema: Schema,
  name: string,
  labels: readonly string[],
): Promise<DefinedType> {
  checkLabels(labels);
  if (new Set(labels).size < labels.length)
    throw new ColonnadeError('23505', `enum "${name}" has a label more than once`);
  return addType(context, schema, name, (own) => ({
    type: { kind: 'enum', ...own, labels: packLabels(labels.map((label, at) => ({ label, key: firstKey(at) }))) },
    sortOrders: labels.map((_, at) => at + 1),
  }));
}

export function defineOpaque(context: DefinitionContext, schema: Schema, name: string): Promise<DefinedType> {
  return addType(context, schema, name, (own) => ({ type: { kind: 'opaque', ...own } }));
}

export function checkAttributes(type: RowType): RowType {
  const fields = fieldsOf(type);
  if (fields.length > 0) numberColumns(fields.map((field) => ({ ...field, notNull: false })));
  return checkRowType(type);
}

export function defineComposite(
  context: DefinitionContext,
  schema: Schema,
  name: string,
  fields: readonly RowField[],
): Promise<DefinedType> {
  checkAttributes(rowType(fields));
  return addType(context, schema, name, (own) => ({ type: rowType(fields, own) }));
}
