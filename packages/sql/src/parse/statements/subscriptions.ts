import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type {
  AlterOwnerStmt,
  AlterSubscriptionStmt,
  CreateSubscriptionStmt,
  DropSubscriptionStmt,
  Node,
  ObjectType,
} from 'libpg-query';
import type { PublicationChange, ReplicationStatement, SubscriptionChange } from '../../statement/replication.ts';
import type { Cursor } from '../cursor.ts';
import { firstRepeated } from '../names.ts';
import { bodyIf, stringsOf } from '../tree.ts';
import { ReplicationOptions } from './replication-options.ts';
import { roleMeant } from './roles.ts';

const FIXED = {
  connect: true,
  create_slot: true,
  refresh: true,
  binary: false,
  streaming: false,
  two_phase: false,
  disable_on_error: false,
  failover: false,
  origin: 'any',
  synchronous_commit: true,
  password_required: null,
  run_as_owner: null,
};

const REFRESHES: Readonly<Record<string, 'add' | 'set' | 'drop'>> = {
  ALTER_SUBSCRIPTION_REFRESH: 'add',
  ALTER_SUBSCRIPTION_ADD_PUBLICATION: 'add',
  ALTER_SUBSCRIPTION_SET_PUBLICATION: 'set',
  ALTER_SUBSCRIPTION_DROP_PUBLICATION: 'drop',
};

export function createSubscription(tree: CreateSubscriptionStmt): ReplicationStatement {
  const name = present(tree.subname);
  const known = ['enabled', 'copy_data', 'slot_name', 'create_tables'];
  const options = new ReplicationOptions(tree.options, 'subscription', known, FIXED);
  const createTables = options.text('create_tables') !== undefined && options.flag('create_tables');
  if (createTables && !options.flag('copy_data')) throw unsupported('create_tables with copy_data = false');
  const slot = options.text('slot_name') ?? name;
  if (slot === 'none') throw unsupported('a new subscription with slot_name = NONE');
  if (!/^[a-z0-9_]{1,63}$/.test(slot)) {
    throw new ColonnadeError('42602', `"${slot}" cannot name a replication slot`, {
      hint: "Give up to 63 lower-case letters, digits and underscores, with WITH (slot_name = '…').",
    });
  }
  const command = {
    kind: 'createSubscription' as const,
    name,
    connection: tree.conninfo ?? '',
    publications: publicationNames(tree.publication),
    slot,
    enabled: options.flag('enabled'),
    copy: options.flag('copy_data'),
    createTables,
  };
  return { kind: 'replication', command };
}

export function alterSubscription(tree: AlterSubscriptionStmt): ReplicationStatement {
  const change = subscriptionChange(tree);
  return { kind: 'replication', command: { kind: 'alterSubscription', name: present(tree.subname), change } };
}

export function dropSubscription({
  subname,
  missing_ok: ifExists = false,
}: DropSubscriptionStmt): ReplicationStatement {
  return { kind: 'replication', command: { kind: 'dropSubscription', name: present(subname), ifExists } };
}

/** What follows DROP REPLICATION SLOT. */
export function dropSlot(cursor: Cursor): ReplicationStatement {
  const ifExists = cursor.accept('if', 'exists');
  return { kind: 'replication', command: { kind: 'dropSlot', name: cursor.identifier(), ifExists } };
}

export function alterOwner({ objectType, object, newowner }: AlterOwnerStmt): ReplicationStatement | undefined {
  return relabel(objectType, object, { kind: 'owner', to: roleMeant(present(newowner)) });
}

/** RENAME TO or OWNER TO, if it is of a publication or a subscription. */
export function relabel(
  type: ObjectType | undefined,
  object: Node | undefined,
  change: PublicationChange & SubscriptionChange,
): ReplicationStatement | undefined {
  if (type !== 'OBJECT_PUBLICATION' && type !== 'OBJECT_SUBSCRIPTION') return undefined;
  const name = present(bodyIf(object, 'String')?.sval);
  const kind = type === 'OBJECT_PUBLICATION' ? 'alterPublication' : 'alterSubscription';
  return { kind: 'replication', command: { kind, name, change } };
}

function subscriptionChange(tree: AlterSubscriptionStmt): SubscriptionChange {
  const options = (known: string): ReplicationOptions =>
    new ReplicationOptions(tree.options, 'subscription', [known], FIXED);
  const kind = REFRESHES[present(tree.kind)];
  if (kind)
    return { kind, publications: publicationNames(tree.publication), copy: options('copy_data').flag('copy_data') };
  switch (tree.kind) {
    case 'ALTER_SUBSCRIPTION_ENABLED':
      return { kind: 'enable', enabled: options('enabled').flag('enabled') };
    case 'ALTER_SUBSCRIPTION_CONNECTION':
      return { kind: 'connection', connection: tree.conninfo ?? '' };
    case 'ALTER_SUBSCRIPTION_OPTIONS':
      if (options('slot_name').text('slot_name') === 'none') return { kind: 'forgetSlot' };
      throw unsupported('setting anything of a subscription but slot_name = NONE');
    default: {
      const position = new ReplicationOptions(tree.options, 'subscription', ['lsn'], {}).text('lsn');
      return { kind: 'skip', position: position === 'none' ? undefined : position };
    }
  }
}

function publicationNames(nodes: readonly Node[] | undefined): string[] {
  const names = stringsOf(nodes);
  const repeated = firstRepeated(names);
  if (repeated === undefined) return names;
  throw new ColonnadeError('42710', `publication name "${repeated}" used more than once`);
}
