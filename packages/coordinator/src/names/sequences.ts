import { BIGINT, BOOLEAN, relationNamesIn, type Sequence } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Relation, TableName } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { lookUpSequence, noSuchTable, schemaOf, schemasToSearch } from './lookup.ts';

export const SEQUENCE_COLUMNS = [
  { name: 'last_value', type: BIGINT },
  { name: 'log_cnt', type: BIGINT },
  { name: 'is_called', type: BOOLEAN },
];

/** The provided row of a sequence is called by this, and then its id. */
export const SEQUENCE_ROW = 'sequence ';

/** Throws if the name is that of another kind of relation. */
export function sequenceIfAny(context: NameContext, name: TableName): Sequence | undefined {
  const sequence = lookUpSequence(context, name);
  if (
    sequence ||
    !schemasToSearch(context, name).some(({ id }) => relationNamesIn(context.state, id).includes(name.name))
  )
    return sequence;
  throw new ColonnadeError('42809', `"${name.name}" is not a sequence`);
}

export function requireSequence(context: NameContext, name: TableName): Sequence {
  const sequence = sequenceIfAny(context, name);
  if (sequence) return sequence;
  throw noSuchTable(name);
}

export function requireSequenceControl({ rights }: NameContext, sequence: Sequence): void {
  if (!rights.controlsSequence(sequence))
    throw new ColonnadeError('42501', `must be owner of sequence ${sequence.name}`);
}

export function sequenceDenied({ name }: Sequence): ColonnadeError {
  return new ColonnadeError('42501', `permission denied for sequence ${name}`);
}

export function sequenceRelation(context: NameContext, sequence: Sequence): Relation {
  if (!context.rights.onSequence(sequence, 'select')) throw sequenceDenied(sequence);
  const { name, id } = sequence;
  return {
    kind: 'provided',
    schema: schemaOf(context, sequence).name,
    name,
    key: SEQUENCE_ROW + id,
    columns: SEQUENCE_COLUMNS,
  };
}
