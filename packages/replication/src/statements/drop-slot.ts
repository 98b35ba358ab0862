import { type DefinitionContext, missing } from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import type { CommandOf } from './command.ts';

/** For the slot of a subscriber that is gone. What it has not read is given up. */
export function dropSlot(context: DefinitionContext, { name, ifExists }: CommandOf<'dropSlot'>): void {
  const slot = [...context.state.replicationSlots.values()].find(
    (candidate) => candidate.database === context.database.id && candidate.name === name,
  );
  if (!slot) missing(context, ifExists, '42704', `replication slot "${name}"`);
  else if (context.rights.actsAs(slot.owner)) context.transaction.add([{ kind: 'dropSlot', slot: slot.id }]);
  else throw new ColonnadeError('42501', `must be owner of replication slot ${name}`);
}
