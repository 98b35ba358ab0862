import { printListing } from '../output/listing.ts';
import { report } from '../output/streams.ts';
import { BackupFolder, bytesIn, segmentsOf } from './folder.ts';

interface Listed {
  readonly backup: number;
  readonly taken: string;
  readonly tables: number;
  readonly bytes: number;
  readonly state: 'damaged' | 'whole' | 'not verified';
}

export async function listBackups(path: string, { verify, json }: { verify: boolean; json: boolean }): Promise<void> {
  const folder = await BackupFolder.open(path);
  /** Backups share segments, and each is read once. */
  const faults = new Map<string, string | undefined>();
  const describe = async (backup: number): Promise<Listed> => {
    const { contents } = await folder.read(backup);
    const segments = segmentsOf(contents);
    for (const segment of verify ? segments : [])
      if (!faults.has(segment.id)) faults.set(segment.id, await folder.faultOf(segment));
    const verdict = segments.some(({ id }) => faults.get(id)) ? 'damaged' : 'whole';
    const sizes = { tables: contents.data.length, bytes: bytesIn(segments) };
    return { backup, taken: contents.takenAt, ...sizes, state: verify ? verdict : 'not verified' };
  };
  const listed: Listed[] = [];
  for (const backup of folder.requireNumbers()) {
    const unreadable = ({ message }: Error): Listed => {
      faults.set(`backup ${backup}`, message);
      return { backup, taken: '', tables: 0, bytes: 0, state: 'damaged' };
    };
    listed.push(await describe(backup).catch(unreadable));
  }
  await printListing(listed, ['backup', 'taken', 'tables', 'bytes', 'state'], json);
  for (const fault of faults.values()) if (fault) report(`WARNING: ${fault}`);
  if (listed.some(({ state }) => state === 'damaged')) process.exitCode = 1;
}
