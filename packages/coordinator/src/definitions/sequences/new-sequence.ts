import { positionIn, put, type Schema, type Sequence } from '@colonnade/catalog';
import type { SequenceOptions } from '@colonnade/sql';
import type { DefinitionContext, WriteContext } from '../../session/contexts.ts';
import { settingsFor } from '../../tables/sequences.ts';
import { checkFreeRelationName, defaultGrants } from '../tables/new-table.ts';

export async function addSequence(
  context: DefinitionContext,
  schema: Schema,
  name: string,
  options: SequenceOptions,
): Promise<Sequence> {
  const settings = settingsFor(options);
  checkFreeRelationName(context, schema.id, name);
  const grants = defaultGrants(context, schema, 'sequences');
  const sequence = { id: await context.newId(), schema: schema.id, name, owner: context.owner.id, grants, ...settings };
  context.transaction.add([put('sequences', sequence)]);
  return sequence;
}

export function withOptions({ positions }: WriteContext, old: Sequence, options: SequenceOptions): Sequence {
  return { ...old, ...settingsFor(options, old, BigInt(positionIn(positions, old).last)) };
}
