import { type Publication, publicationRecord } from '../replication/publications.ts';
import { type Subscription, subscriptionRecord } from '../replication/subscriptions.ts';
import { inDatabase, type ObjectKind } from './kind.ts';

export const publications: ObjectKind<Publication> = {
  record: publicationRecord,
  ...inDatabase('publication'),
  owner: ({ owner }) => owner,
};

export const subscriptions: ObjectKind<Subscription> = {
  record: subscriptionRecord,
  exclusive: true,
  ...inDatabase('subscription'),
  owner: ({ owner }) => owner,
  afterDrop: (draft, id) => draft.map('progress').delete(id),
  adapt(subscription, _, notice) {
    notice(
      `subscription "${subscription.name}" is disabled, since the cluster that was backed up may still use its slot`,
    );
    return { ...subscription, enabled: false, restored: true };
  },
};
