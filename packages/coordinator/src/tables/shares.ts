// From FOR VALUES to the share of its parent's rows that a new partition or member has.

import { type Partition, type RowBound, type Share, type SqlType, unitesMembers } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  bindConstant,
  boundsOf,
  compareBounds,
  compareTyped,
  formatValue,
  NO_PARTITION,
  type PartitionDefinition,
  partitionKeyTypes,
  type WrittenBound,
} from '@colonnade/sql';
import { labelOf } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import type { BindingContext } from '../session/contexts.ts';
import { type Divided, partitioningOf, partitionsOf } from './partitions.ts';

type Defined<Kind> = PartitionDefinition & { readonly kind: Kind };
type TextOf = (bound: Parameters<typeof bindConstant>[0], type: SqlType) => string;

const invalid = (message: string): ColonnadeError => new ColonnadeError('42P17', message);
const misfit = (message: string): ColonnadeError => new ColonnadeError('42P16', message);

/** No other member has any of it. */
export function definePartition(
  context: BindingContext,
  parent: Divided,
  definition: PartitionDefinition | 'default',
  name: string,
): Share {
  if (definition === 'default' && parent.partitionBy.kind === 'hash')
    throw misfit('a hash-partitioned table may not have a default partition');
  const share = definition === 'default' ? definition : bindShare(context, parent, definition, name);
  const position = partitioningOf(context.state, parent).overlapping(share);
  if (position === NO_PARTITION) return share;
  const other = present(partitionsOf(context.state, parent)[position]).table.name;
  const clash = share === 'default' ? 'conflicts with existing default' : 'would overlap';
  throw invalid(`partition "${name}" ${clash} partition "${other}"`);
}

function bindShare(context: BindingContext, parent: Divided, definition: PartitionDefinition, name: string): Share {
  if (definition.kind === 'nulls') return { kind: 'values', values: [], nulls: true };
  if ((definition.kind === 'rows' ? 'range' : definition.kind) !== parent.partitionBy.kind) throw wrongKind(parent);
  if (definition.kind === 'hash') return hashShare(context, parent, definition);
  const types = partitionKeyTypes(parent);
  const widths = definition.kind === 'rows' ? [definition.from.length, definition.to.length] : [1];
  if (widths.some((width) => width !== types.length))
    throw misfit('FROM and TO must specify exactly one value per partitioning column');
  const textOf: TextOf = (bound, type) => {
    const value = bindConstant(bound, type, bindContext(context));
    if (value !== null) return formatValue(value, type, 'UTC');
    throw invalid(`a partition bound cannot be NULL${unitesMembers(parent) ? ': write WITH NULL VALUES' : ''}`);
  };
  if (definition.kind !== 'rows') return valueShare(definition, present(types[0]), textOf, name);
  const [from, to] = [rowBound(definition.from, types, textOf), rowBound(definition.to, types, textOf)];
  if (compareBounds(from, to, types) < 0) return { kind: 'rows', from, to };
  throw invalid(`empty range bound specified for partition "${name}"`);
}

function valueShare(definition: Defined<'range' | 'values'>, type: SqlType, textOf: TextOf, name: string): Partition {
  const { nulls } = definition;
  if (definition.kind === 'values')
    return { kind: 'values', values: [...new Set(definition.values.map((value) => textOf(value, type)))], nulls };
  const range: Partition = {
    kind: 'range',
    from: definition.from && textOf(definition.from, type),
    to: definition.to && textOf(definition.to, type),
    nulls,
  };
  const { from, to } = present(boundsOf(range, type).span);
  if (from === undefined || to === undefined || compareTyped(from, to, type) < 0) return range;
  throw invalid(`the range of partition "${name}", from ${range.from} to ${range.to}, is empty`);
}

function rowBound(written: WrittenBound, types: readonly SqlType[], textOf: TextOf): RowBound {
  const values = written.flatMap((bound, at) => (typeof bound === 'string' ? [] : textOf(bound, present(types[at]))));
  const rest = written.find((bound) => typeof bound === 'string');
  if (!rest) return { values };
  if (written.slice(written.indexOf(rest)).every((bound) => bound === rest)) return { values, rest };
  throw new ColonnadeError('42804', `every bound following ${rest.toUpperCase()} must also be ${rest.toUpperCase()}`);
}

function hashShare({ state }: BindingContext, parent: Divided, { modulus, remainder }: Defined<'hash'>): Share {
  if (modulus <= 0) throw misfit('modulus for hash partition must be an integer value greater than zero');
  if (remainder >= modulus) throw misfit('remainder for hash partition must be less than modulus');
  for (const { partition: other } of partitionsOf(state, parent)) {
    if (other !== 'default' && other.kind === 'hash' && other.modulus % modulus !== 0 && modulus % other.modulus !== 0)
      throw invalid('every hash partition modulus must be a factor of the next larger modulus');
  }
  return { kind: 'hash', modulus, remainder };
}

function wrongKind(parent: Divided): ColonnadeError {
  const { kind } = parent.partitionBy;
  const form = { range: 'FROM … TO …', values: 'IN (…)', hash: 'WITH (MODULUS …, REMAINDER …)' }[kind];
  if (unitesMembers(parent)) return invalid(`${labelOf(parent)} is partitioned by ${kind}: write AS PARTITION ${form}`);
  const strategy = kind === 'values' ? 'list' : kind;
  return new ColonnadeError('42P16', `invalid bound specification for a ${strategy} partition`, {
    hint: `Write FOR VALUES ${form}.`,
  });
}
