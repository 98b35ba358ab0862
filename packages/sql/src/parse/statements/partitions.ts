import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Node, PartitionBoundSpec, PartitionSpec } from 'libpg-query';
import type { Unbound } from '../../statement/queries.ts';
import type { PartitionBy, PartitionDefinition } from '../../statement/tables.ts';
import { bodiesOf, bodyIf, refuseClauses } from '../tree.ts';

const hashed = (): ColonnadeError =>
  unsupported('partitioning by hash', { hint: "Spread rows by their hash with WITH (shard_key = '…')." });

export function partitionBy({ strategy, partParams }: PartitionSpec): PartitionBy {
  if (strategy === 'PARTITION_STRATEGY_HASH') throw hashed();
  const kind = strategy === 'PARTITION_STRATEGY_RANGE' ? 'range' : 'values';
  const [key, another] = bodiesOf(partParams, 'PartitionElem');
  if (another && kind === 'values')
    throw new ColonnadeError('42P17', 'cannot use "list" partition strategy with more than one column');
  if (another) throw unsupported('a partition key of several columns', { hint: 'Partition the partitions.' });
  const { name, expr, collation, opclass } = present(key);
  refuseClauses({
    'partitioning by an expression': expr,
    'COLLATE in a partition key': collation,
    'an operator class in a partition key': opclass,
  });
  return { kind, column: present(name) };
}

/** FOR VALUES …, or DEFAULT. */
export function partitionBound(tree: PartitionBoundSpec, text: string): PartitionDefinition | 'default' {
  if (tree.is_default) return 'default';
  if (tree.strategy === 'h') throw hashed();
  if (tree.listdatums) {
    const values = tree.listdatums.filter((node) => !bodyIf(node, 'A_Const')?.isnull);
    const nulls = values.length < tree.listdatums.length;
    return { kind: 'values', values: values.map((node) => ({ tree: node, text })), nulls };
  }
  const from = rangeEnd(tree.lowerdatums, 'minvalue', text);
  return { kind: 'range', from, to: rangeEnd(tree.upperdatums, 'maxvalue', text), nulls: false };
}

function rangeEnd([tree, another]: readonly Node[] = [], open: string, text: string): Unbound<Node> | undefined {
  if (another) throw new ColonnadeError('42P16', 'FROM and TO must specify exactly one value per partitioning column');
  const word = bodyIf(bodyIf(tree, 'ColumnRef')?.fields?.[0], 'String')?.sval;
  if (word === open) return undefined;
  if (word === 'minvalue' || word === 'maxvalue')
    throw new ColonnadeError('42P17', 'empty range bound specified for partition');
  return { tree: present(tree), text };
}
