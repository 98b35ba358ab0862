import { gunzipSync } from 'node:zlib';
import { type Bound, type ForeignTable, type Options, TEXT } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import pMap from 'p-map';
import { type FileStore, REQUESTS } from '../files/stores/store.ts';
import type { FoundTable, ServerSource, TableLocation, Visit } from '../source.ts';
import type { Division } from '../splits.ts';
import { MOST_METADATA_BYTES, readMetadataFile } from './locations.ts';
import type { Manifests } from './manifests.ts';
import { type Metadata, metadataOf, parseExactJson, snapshotOf, type TableSnapshot, wellFormed } from './metadata.ts';
import { planScan } from './plan-scan.ts';
import type { RestCatalog } from './rest-catalog.ts';

const GZIP = Buffer.of(0x1f, 0x8b);

const nameOf = (options: Options, { schema, name }: TableLocation): string => options.metadata ?? `${schema}.${name}`;

/** The tables of a server, as the coordinator of one statement sees them: each as it was when first asked for. */
export class IcebergSource implements ServerSource {
  readonly #visit: Visit;
  readonly #store: FileStore;
  readonly #manifests: Manifests;
  readonly #catalog: RestCatalog | undefined;
  readonly #loaded = new Map<string, Promise<Metadata | undefined>>();

  constructor(visit: Visit, store: FileStore, manifests: Manifests, catalog: RestCatalog | undefined) {
    this.#visit = visit;
    this.#store = store;
    this.#manifests = manifests;
    this.#catalog = catalog;
  }

  async divide(table: ForeignTable, bounds: readonly Bound[], signal: AbortSignal): Promise<Division> {
    const located = this.#visit.locate(table);
    const snapshot = await this.#snapshot(table.options, located, signal);
    const columns = [...located.columns].map(([id, column]) => ({
      ...column,
      id,
      field: snapshot.fields.find(({ name }) => name === column.name),
    }));
    const scan = { name: nameOf(table.options, located), snapshot, columns, bounds };
    return planScan(scan, this.#store, this.#manifests, signal);
  }

  async infer(options: Options, signal: AbortSignal): Promise<Field[]> {
    const { namespace: schema = '', table_name: name = '', metadata } = options;
    if (!metadata && !(schema && name))
      throw new ColonnadeError('HV00J', 'a table with no columns needs "metadata", or "namespace" and "table_name"');
    const { fields } = await this.#snapshot(options, { schema, name }, signal);
    return fields.map(({ name, type = TEXT }) => ({ name, type }));
  }

  async list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined> {
    const names = await this.#requireCatalog().tableNames(schema, signal);
    const describe = async (name: string): Promise<FoundTable> => {
      const { fields } = await this.#snapshot({}, { schema, name }, signal);
      return { name, columns: fields, rows: undefined };
    };
    return names && pMap(names, describe, { concurrency: REQUESTS });
  }

  close(): void {}

  async #snapshot(options: Options, location: TableLocation, signal: AbortSignal): Promise<TableSnapshot> {
    const [name, path] = [nameOf(options, location), options.metadata];
    const key = JSON.stringify(path ?? [location.schema, location.name]);
    const loading =
      this.#loaded.get(key) ?? (path ? this.#readFile(path, signal) : this.#requireCatalog().load(location, signal));
    this.#loaded.set(key, loading);
    const metadata = await loading;
    if (!metadata) throw new ColonnadeError('42P01', `relation "${name}" does not exist`);
    return wellFormed(`the metadata of ${name}`, () => snapshotOf(metadata, options));
  }

  async #readFile(path: string, signal: AbortSignal): Promise<Metadata> {
    const bytes = await readMetadataFile(this.#store, path, signal);
    return wellFormed(this.#store.url + path, () => {
      const isGzip = bytes.subarray(0, GZIP.length).equals(GZIP);
      const text = isGzip ? gunzipSync(bytes, { maxOutputLength: MOST_METADATA_BYTES }) : bytes;
      return metadataOf(parseExactJson(text.toString()));
    });
  }

  #requireCatalog(): RestCatalog {
    if (this.#catalog) return this.#catalog;
    throw new ColonnadeError('HV00J', 'it has no option "catalog"', {
      hint: 'Without one, each table needs the option "metadata".',
    });
  }
}
