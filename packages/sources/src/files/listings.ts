import { type Bound, type Options, physicalOf } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { parseValue } from '@colonnade/sql';
import { type BatchStatistics, constantStatistics, mayMatch } from '@colonnade/storage';
import pMap from 'p-map';
import { checkFolder, isHidden } from '../readers/table-folders.ts';
import { type FileTable, folderTexts, pathOf } from './file-table.ts';
import { changedFile, type FileStore, isFolder, type Listing, REQUESTS, type StoredFile } from './stores/store.ts';

/** More folders than this are listed in one go, unless that would list many that are not wanted. */
const MOST_WALKED = 32;

/** Whether a file or a folder may have a wanted row. */
export type PathTest = (path: string) => boolean;

/** Undefined if no path can be ruled out. */
export function pathTest(table: FileTable, bounds: readonly Bound[], timeZone: string): PathTest | undefined {
  const tests = bounds.flatMap((bound) => {
    const { type } = present(table.columns.find(({ id }) => id === bound.column));
    if (type.kind === 'array' || physicalOf(type).value === 'compound') return [];
    const verdicts = new Map<string | null, boolean>();
    const admits = (text: string | null): boolean => {
      const statistics = (): BatchStatistics =>
        constantStatistics(text === null ? null : parseValue(text, type, timeZone), type, 1);
      const verdict = verdicts.get(text) ?? mayMatch(bound, type, statistics());
      verdicts.set(text, verdict);
      return verdict;
    };
    return { id: bound.column, admits };
  });
  if (tests.length === 0) return undefined;
  return (path) => {
    const texts = folderTexts(table, path);
    return tests.every(({ id, admits }) => !texts.has(id) || admits(texts.get(id) ?? null));
  };
}

/** What one statement has seen of a store. */
export class Listings {
  readonly #store: FileStore;
  readonly #listed = new Map<string, Promise<Listing | undefined>>();
  readonly #versions = new Map<string, string>();

  constructor(store: FileStore) {
    this.#store = store;
  }

  /** A table's files, in the order of their paths. */
  async filesOf(options: Options, isWanted: PathTest | undefined, signal: AbortSignal): Promise<StoredFile[]> {
    const path = pathOf(options);
    const all = isFolder(path) ? await this.#walk(path, isWanted, signal) : await this.#one(path, signal);
    if (!all) {
      const hint = isFolder(path) ? undefined : 'The path of a folder ends in a slash.';
      throw new ColonnadeError('58P01', `${this.#store.url}${path} does not exist`, { hint });
    }
    const files = isFolder(path) ? this.#visible(options, all).filter((file) => isWanted?.(file.path) ?? true) : all;
    for (const { path, version } of files) {
      if ((this.#versions.get(path) ?? version) !== version) throw changedFile(this.#store, path);
      this.#versions.set(path, version);
    }
    return files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  }

  #visible(options: Options, files: readonly StoredFile[]): StoredFile[] {
    const root = pathOf(options);
    const namesOf = ({ path }: StoredFile): string[] => path.slice(root.length).split('/');
    checkFolder(this.#store.url + root, [...new Set(files.flatMap(namesOf))]);
    return files.filter((file) => !namesOf(file).some(isHidden));
  }

  async #one(path: string, signal: AbortSignal): Promise<StoredFile[] | undefined> {
    const file = await this.#store.find(path, signal);
    return file && [file];
  }

  /** Goes only into the folders that are wanted, where that saves requests. */
  async #walk(
    folder: string,
    isWanted: PathTest | undefined,
    signal: AbortSignal,
  ): Promise<readonly StoredFile[] | undefined> {
    const listing = await this.#list(folder, !isWanted, signal);
    if (!listing || !isWanted) return listing?.files;
    const nameOf = (inner: string): string => inner.slice(folder.length, -1);
    checkFolder(this.#store.url + folder, listing.folders.map(nameOf));
    const visible = listing.folders.filter((inner) => !isHidden(nameOf(inner)));
    const wanted = visible.filter(isWanted);
    const areMany = wanted.length > MOST_WALKED;
    if (areMany && 2 * wanted.length > visible.length) return (await this.#list(folder, true, signal))?.files;
    const inside = async (inner: string): Promise<readonly StoredFile[]> =>
      (await this.#walk(inner, areMany ? undefined : isWanted, signal)) ?? [];
    return [listing.files, ...(await pMap(wanted, inside, { concurrency: REQUESTS }))].flat();
  }

  #list(folder: string, deep: boolean, signal: AbortSignal): Promise<Listing | undefined> {
    const key = `${deep} ${folder}`;
    const listing = this.#listed.get(key) ?? this.#store.list(folder, deep, signal);
    this.#listed.set(key, listing);
    return listing;
  }
}
