// Manifest lists and manifests. The numbers are the field ids of Iceberg's specification.
import { unsupported } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { FileStore } from '../files/stores/store.ts';
import { type AvroRecord, readAvro } from './avro.ts';
import { pathIn, readMetadataFile } from './locations.ts';
import { wellFormed } from './metadata.ts';

const [EXISTING, ADDED, DELETED] = [0, 1, 2] as const;
const CONTENTS = ['data', 'position deletes', 'equality deletes'] as const;
/** What the cache holds, in entries and their columns' bounds. */
const CACHE_ITEMS = 1_000_000;

const bytes = z.instanceof(Buffer);
const count = z.union([z.int(), z.bigint()]).transform(Number);
const byField = <Value>(key: number, value: z.ZodType<Value>): z.ZodType<ReadonlyMap<number, Value>> =>
  z
    .array(z.object({ [key]: z.int(), [key + 1]: value }))
    .nullish()
    .transform((pairs) => new Map(pairs?.map((pair) => [pair[key] as number, pair[key + 1] as Value])));

const summary = z
  .object({ 509: z.boolean(), 510: bytes.nullish(), 511: bytes.nullish() })
  .transform((one) => ({ hasNull: one[509], lower: one[510], upper: one[511] }));

const manifest = z
  .object({
    500: z.string(),
    502: z.int(),
    504: count.nullish(),
    505: count.nullish(),
    507: z.array(summary).nullish(),
    515: count.nullish(),
    519: bytes.nullish(),
  })
  .transform((one) => ({
    location: one[500],
    spec: one[502],
    liveFiles: typeof one[504] === 'number' && typeof one[505] === 'number' ? one[504] + one[505] : undefined,
    partitions: one[507] ?? [],
    sequence: one[515] ?? 0,
    isEncrypted: Boolean(one[519]),
  }));

const contentFile = z
  .object({
    100: z.string(),
    101: z.string(),
    102: z.record(z.string(), z.unknown()),
    103: count,
    104: count,
    110: byField(121, count),
    125: byField(126, bytes),
    128: byField(129, bytes),
    131: bytes.nullish(),
    134: z.literal([0, 1, 2]).nullish(),
    135: z.array(count).nullish(),
    143: z.string().nullish(),
  })
  .transform((one) => ({
    location: one[100],
    format: one[101].toLowerCase(),
    partition: one[102] as AvroRecord,
    rows: one[103],
    size: one[104],
    nulls: one[110],
    lower: one[125],
    upper: one[128],
    isEncrypted: Boolean(one[131]),
    content: CONTENTS[one[134] ?? 0],
    equalityIds: one[135] ?? [],
    referenced: one[143] ?? undefined,
  }));

const entry = z.object({ 0: z.literal([EXISTING, ADDED, DELETED]), 2: contentFile, 3: count.nullish() });

export type Manifest = z.infer<typeof manifest>;
/** A file of data or of deletes, with its data sequence number. */
export type Entry = z.infer<typeof contentFile> & { readonly sequence: number };

/** The files that a coordinator has read. Iceberg never writes to a location twice, so none is ever stale. */
export class Manifests {
  readonly #lists = new LRUCache<string, Manifest[]>({ max: 100 });
  readonly #entries = new LRUCache<string, Entry[]>({
    maxSize: CACHE_ITEMS,
    sizeCalculation: (entries) => entries.reduce((sum, { lower }) => sum + 4 + lower.size, 1),
  });

  async list(store: FileStore, location: string, signal: AbortSignal): Promise<Manifest[]> {
    const key = JSON.stringify([store.identity, location]);
    const known = this.#lists.get(key);
    if (known) return known;
    const file = await readMetadataFile(store, pathIn(store, location), signal);
    const list = wellFormed(location, () => readAvro(file).map((one) => manifest.parse(one)));
    this.#lists.set(key, list);
    return list;
  }

  /** Those that are part of the snapshot. */
  async entries(store: FileStore, of: Manifest, signal: AbortSignal): Promise<Entry[]> {
    if (of.isEncrypted) throw unsupported('an encrypted Iceberg table');
    const key = JSON.stringify([store.identity, of.location, of.sequence]);
    const known = this.#entries.get(key);
    if (known) return known;
    const file = await readMetadataFile(store, pathIn(store, of.location), signal);
    const entries = wellFormed(of.location, () => liveEntries(file, of));
    this.#entries.set(key, entries);
    return entries;
  }
}

function liveEntries(file: Buffer, { sequence, liveFiles }: Manifest): Entry[] {
  const live = readAvro(file)
    .map((one) => entry.parse(one))
    .filter((one) => one[0] !== DELETED);
  if (live.length !== (liveFiles ?? live.length)) throw new Error(`It has ${live.length} of its ${liveFiles} files.`);
  return live.map(({ 0: status, 2: content, 3: own }) => {
    if (typeof own !== 'number' && status !== ADDED && sequence !== 0)
      throw new Error('A file has no sequence number.');
    return { ...content, sequence: own ?? sequence };
  });
}
