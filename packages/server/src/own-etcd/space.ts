// etcd reuses the room of what it has compacted, but gives none back until it is defragmented.
import type { EtcdClient } from '@colonnade/log';
import { etcd } from '@colonnade/protocol';

/** Less is not worth the pause. */
const LEAST_WASTE = 64 * 2 ** 20;
const DEFRAGMENT_MS = 120_000;
const NO_SPACE = 1;

function isWasteful({ dbSize, dbSizeInUse }: Pick<etcd.StatusResponse, 'dbSize' | 'dbSizeInUse'>): boolean {
  return dbSize - dbSizeInUse > Math.max(LEAST_WASTE, dbSizeInUse);
}

/** For the client of one member. It needs no leader of the log, as none can be elected while etcd is full. */
export async function reclaimSpace(member: EtcdClient): Promise<void> {
  const { alarm, status, defragment } = etcd.MaintenanceService;
  const { alarms } = await member.call(alarm, { action: etcd.AlarmRequest_Action.GET, member: '0', alarm: 0 }, 0);
  const full = alarms.filter((raised) => raised.alarm === NO_SPACE);
  const found = await member.call(status, {}, 0);
  if (full.length > 0) await compactTo(member, found.header?.revision ?? 0);
  if (full.length > 0 || isWasteful(found)) await member.call(defragment, {}, 0, DEFRAGMENT_MS);
  // A member that is still full raises it again.
  for (const raised of full) await member.call(alarm, { ...raised, action: etcd.AlarmRequest_Action.DEACTIVATE }, 0);
}

export async function compactTo(client: EtcdClient, revision: number): Promise<void> {
  await client.call(etcd.KVService.compact, { revision }).catch((error: Error) => {
    if (!/has been compacted/.test(error.message)) throw error;
  });
}
