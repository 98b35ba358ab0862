import { hasSegments, hasServer, put, queryOf, type Sequence } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { SequenceOptions } from '@colonnade/sql';
import { lookUpTable, missing, noSuchTable, requireColumn, schemaForNew, written } from '../../names/lookup.ts';
import { requireSequenceControl, sequenceIfAny } from '../../names/sequences.ts';
import { forgetSessionValues } from '../../queries/sequences/session-values.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import type { Feature } from '../../statements/features.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { relationNames } from '../../tables/indexes.ts';
import { dropWithDependents } from '../tables/drop-table.ts';
import { addSequence, withOptions } from './new-sequence.ts';
import { SEQUENCE_READERS } from './read.ts';

export const sequences: Feature = {
  statements: {
    createSequence: { read: SEQUENCE_READERS, writes: true, run: createSequence },
    alterSequence: { writes: true, run: alterSequence },
    dropSequence: { writes: true, run: dropSequence },
    discardSequences: {
      writes: false,
      run(context) {
        forgetSessionValues(context);
        return { tag: 'DISCARD SEQUENCES' };
      },
    },
  },
};

async function createSequence(
  context: DefinitionContext,
  { name, temporary, ifNotExists, options }: StatementOf<'createSequence'>,
): Promise<Result> {
  const schema = await schemaForNew(context, name, temporary);
  if (ifNotExists && relationNames(context, schema.id).includes(name.name))
    context.notices.push(`relation "${name.name}" already exists, skipping`);
  else {
    const sequence = await addSequence(context, schema, name.name, options);
    context.transaction.add([put('sequences', withOwningColumn(context, sequence, options))]);
  }
  return { tag: 'CREATE SEQUENCE' };
}

function alterSequence(context: WriteContext, { name, ifExists, options }: StatementOf<'alterSequence'>): Result {
  const old = sequenceIfAny(context, name);
  if (old) {
    requireSequenceControl(context, old);
    context.transaction.add([put('sequences', withOwningColumn(context, withOptions(context, old, options), options))]);
  } else missing(context, ifExists, '42P01', `relation "${written(name)}"`);
  return { tag: 'ALTER SEQUENCE' };
}

function withOwningColumn(context: NameContext, sequence: Sequence, { ownedBy, name }: SequenceOptions): Sequence {
  if (name) throw new ColonnadeError('42601', 'invalid sequence option SEQUENCE NAME');
  if (ownedBy === undefined) return sequence;
  if (sequence.identity) throw new ColonnadeError('0A000', 'cannot change ownership of identity sequence');
  if (!ownedBy) return { ...sequence, ownedBy: undefined };
  const table = lookUpTable(context, ownedBy.table);
  if (!table) throw noSuchTable(ownedBy.table);
  if (!hasSegments(table) && !hasServer(table) && !queryOf(table))
    throw new ColonnadeError('42809', `sequence cannot be owned by relation "${table.name}"`);
  if (table.owner !== sequence.owner)
    throw new ColonnadeError('55000', 'sequence must have same owner as table it is linked to');
  if (table.schema !== sequence.schema)
    throw new ColonnadeError('55000', 'sequence must be in same schema as table it is linked to');
  return { ...sequence, ownedBy: { table: table.id, column: requireColumn(table, ownedBy.column).id } };
}

function dropSequence(context: DefinitionContext, { names, ifExists, cascade }: StatementOf<'dropSequence'>): Result {
  const found = names.flatMap(
    (name) => sequenceIfAny(context, name) ?? missing(context, ifExists, '42P01', `sequence "${written(name)}"`),
  );
  for (const sequence of found) {
    requireSequenceControl(context, sequence);
    if (!sequence.identity) continue;
    throw new ColonnadeError('2BP01', `cannot drop sequence ${sequence.name} because an identity column requires it`, {
      hint: 'Use ALTER TABLE … ALTER COLUMN … DROP IDENTITY.',
    });
  }
  dropWithDependents(
    context,
    found.map((object) => ({ collection: 'sequences', object })),
    cascade,
  );
  return { tag: 'DROP SEQUENCE' };
}
