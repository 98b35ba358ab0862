import { crc32 } from 'node:zlib';
import { type Catalog, dataNodes, type HeldSegment, qualifiedName } from '@colonnade/catalog';
import type { Worker } from '@colonnade/executor';
import { type backup, ColonnadeError, toColonnadeError } from '@colonnade/protocol';

/** Goes from replica to replica until one has it whole. The other nodes come last: it may have moved since the snapshot. */
export async function* readSegment(
  { table, segment: { id, checksum, replicas } }: HeldSegment,
  catalog: Catalog,
  worker: Worker,
  signal: AbortSignal,
): AsyncGenerator<backup.BackupPiece> {
  const rank = (name: string): number => (replicas.includes(name) ? 0 : 2) + (worker.peers.seemsUp(name) ? 0 : 1);
  const failures: string[] = [];
  for (const source of dataNodes(catalog).sort((a, b) => rank(a.name) - rank(b.name))) {
    let found = 0;
    try {
      for await (const { bytes } of worker.reach(source).readSegment({ id }, signal)) {
        found = crc32(bytes, found);
        yield { piece: { $case: 'bytes', value: bytes } };
      }
      if (found === checksum) return yield { piece: { $case: 'whole', value: true } };
      failures.push(`the copy on node "${source.name}" is damaged`);
    } catch (error) {
      signal.throwIfAborted();
      const blamed = worker.peers.blame(error);
      const { message } = toColonnadeError(error);
      if (replicas.includes(source.name)) failures.push(blamed ? message : `on node "${source.name}", ${message}`);
    }
    yield { piece: { $case: 'whole', value: false } };
  }
  const reasons = failures.join('; ') || 'every copy was lost';
  throw new ColonnadeError('58P01', `no node can give segment ${id} of ${qualifiedName(catalog, table)}: ${reasons}`, {
    hint: 'See what is wrong with: colonnade status',
  });
}
