import { ColonnadeError } from '@colonnade/protocol';
import type { Node, PartitionBoundSpec, PartitionSpec } from 'libpg-query';
import type { Unbound } from '../../statement/queries.ts';
import type { PartitionBy, PartitionDefinition, WrittenBound } from '../../statement/tables.ts';
import type { ExpressionTexts } from '../expression-text.ts';
import { bodiesOf, bodyIf } from '../tree.ts';
import { writtenPart } from './key-parts.ts';

export function partitionBy({ strategy, partParams, location }: PartitionSpec, texts: ExpressionTexts): PartitionBy {
  const kind =
    strategy === 'PARTITION_STRATEGY_HASH' ? 'hash' : strategy === 'PARTITION_STRATEGY_RANGE' ? 'range' : 'values';
  const keys = texts.keys(location);
  if (keys.length > 1 && kind === 'values')
    throw new ColonnadeError('42P17', 'cannot use "list" partition strategy with more than one column');
  return { kind, parts: bodiesOf(partParams, 'PartitionElem').map((element, at) => writtenPart(element, keys[at])) };
}

/** FOR VALUES …, or DEFAULT. */
export function partitionBound(tree: PartitionBoundSpec, text: string): PartitionDefinition | 'default' {
  if (tree.is_default) return 'default';
  if (tree.strategy === 'h')
    return { kind: 'hash', modulus: tree.modulus ?? 0, remainder: tree.remainder ?? 0, nulls: false };
  if (tree.listdatums) {
    const values = tree.listdatums.filter((node) => !bodyIf(node, 'A_Const')?.isnull);
    const nulls = values.length < tree.listdatums.length;
    return { kind: 'values', values: values.map((node) => ({ tree: node, text })), nulls };
  }
  const [from, to] = [boundOf(tree.lowerdatums, text), boundOf(tree.upperdatums, text)];
  if (from.length > 1 || to.length > 1) return { kind: 'rows', from, to, nulls: false };
  return { kind: 'range', from: rangeEnd(from, 'minvalue'), to: rangeEnd(to, 'maxvalue'), nulls: false };
}

function boundOf(nodes: readonly Node[] = [], text = ''): WrittenBound {
  return nodes.map((tree) => {
    const word = bodyIf(bodyIf(tree, 'ColumnRef')?.fields?.[0], 'String')?.sval;
    return word === 'minvalue' || word === 'maxvalue' ? word : { tree, text };
  });
}

function rangeEnd([end]: WrittenBound, open: string): Unbound<Node> | undefined {
  if (typeof end !== 'string') return end;
  if (end === open) return undefined;
  throw new ColonnadeError('42P17', 'empty range bound specified for partition');
}
