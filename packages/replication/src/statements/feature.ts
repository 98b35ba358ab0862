import type { Descriptors, Feature, StatementContext } from '@colonnade/coordinator';
import type { ReplicationCommand } from '@colonnade/sql';
import type { OpenPublisher } from '../subscribe/publisher.ts';
import { alterSubscription } from './alter-subscription.ts';
import type { CommandOf } from './command.ts';
import { dropSlot } from './drop-slot.ts';
import { alterPublication, createPublication, dropPublication } from './publications.ts';
import { createSubscription, dropSubscription } from './subscriptions.ts';

type Kind = ReplicationCommand['kind'];
type Handler<K extends Kind> = (
  context: StatementContext,
  command: CommandOf<K>,
  open: OpenPublisher,
  descriptors: Descriptors,
) => void | Promise<void>;

const HANDLERS: { readonly [K in Kind]: readonly [tag: string, handler: Handler<K>] } = {
  createPublication: ['CREATE PUBLICATION', createPublication],
  alterPublication: ['ALTER PUBLICATION', alterPublication],
  dropPublication: ['DROP PUBLICATION', dropPublication],
  createSubscription: ['CREATE SUBSCRIPTION', createSubscription],
  alterSubscription: ['ALTER SUBSCRIPTION', alterSubscription],
  dropSubscription: ['DROP SUBSCRIPTION', dropSubscription],
  dropSlot: ['DROP REPLICATION SLOT', dropSlot],
};

export function replicationFeature(open: OpenPublisher): Feature {
  return {
    statements: {
      replication: {
        writes: true,
        listed: ({ command }) =>
          command.kind.endsWith('Subscription') ? 'CREATE, ALTER or DROP of a subscription' : undefined,
        async run(context, { command }, descriptors) {
          const [tag, handler] = HANDLERS[command.kind];
          await (handler as Handler<Kind>)(context, command, open, descriptors);
          return { tag };
        },
      },
    },
  };
}
