import {
  columnsReadBy,
  definitionIdOf,
  descriptionOf,
  type KeyPart,
  type PartitionKey,
  typeName,
  valueOfPart,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { hashesAsPostgres, type PartitionBy } from '@colonnade/sql';
import { checkBoundsInCodeOrder } from '../../names/collations.ts';
import type { BindingContext } from '../../session/contexts.ts';
import { keyParts } from '../../tables/key-parts.ts';
import type { NewTable } from './new-table.ts';

/** These compare by code point, and order and hash as the key's type does by itself. */
const PLAIN_COLLATION = /^"?(C|POSIX|C\.utf8)"?$/;
const PLAIN_CLASS = /^(bool|int[248]|oid|numeric|(text|varchar)(_pattern)?|uuid|date|time|timestamp|timestamptz)_ops$/;

export function partitionKey(
  context: BindingContext,
  table: NewTable,
  by: PartitionBy | undefined,
): PartitionKey | undefined {
  if (!by) return undefined;
  const { kind } = by;
  const parts = keyParts(context, table, by.parts, 'partition key expression');
  if (table.columns.some(({ id, generated }) => generated && columnsReadBy(parts).includes(id)))
    throw new ColonnadeError('42P17', 'cannot use generated column in partition key');
  for (const part of parts) checkPart(table, part, kind === 'hash');
  for (const part of kind === 'range' ? parts : [])
    if (!part.collation) checkBoundsInCodeOrder(context, valueOfPart(table, part).type);
  const [first, another] = parts;
  const column = kind === 'hash' || another ? undefined : first?.column;
  const saysAll = column !== undefined && !first?.collation && !first?.operatorClass;
  return saysAll ? { kind, column } : { kind, column, parts };
}

function checkPart(table: NewTable, part: KeyPart, hashed: boolean): void {
  const { expression, collation, operatorClass } = part;
  const { type } = valueOfPart(table, part);
  if (expression?.columns.length === 0)
    throw new ColonnadeError('42P17', 'cannot use constant expression as partition key');
  if (collation && !PLAIN_COLLATION.test(collation)) throw unsupported(`COLLATE ${collation} in a partition key`);
  if (operatorClass && (!PLAIN_CLASS.test(operatorClass) || type.kind === 'char'))
    throw unsupported(`operator class "${operatorClass}" in a partition key`);
  const { equality, key } = descriptionOf(type.kind === 'array' ? type.element : type);
  if (equality === 'none' && type.kind !== 'array')
    throw new ColonnadeError('42704', `data type ${typeName(type)} has no order to partition by`);
  if (hashed && !hashesAsPostgres(type)) throw unsupported(`partitioning by the hash of type ${typeName(type)}`);
  if (type.kind === 'array' || key || (expression && definitionIdOf(type) !== undefined))
    throw unsupported(`partitioning by ${expression ? 'an expression' : 'a column'} of type ${typeName(type)}`);
}
