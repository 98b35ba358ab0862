// A bucket cannot rename a folder. So the nodes write under a hidden one, and a marker stays until all is in place.
import { randomUUID } from 'node:crypto';
import { ColonnadeError } from '@colonnade/protocol';
import pMap from 'p-map';
import type { Export, ExportRequest } from '../../exports.ts';
import { isHidden, UNFINISHED } from '../../readers/table-folders.ts';
import { checkInside, type FileStore, isFolder, REQUESTS } from '../stores/store.ts';

/** Hadoop's sign of a whole result. */
const SUCCESS = '_SUCCESS';
const CLEANUP_MS = 20_000;

export interface ExportWork extends ExportRequest {
  readonly staging: string;
}

/** A staged file has none of the endings that a reader's pattern would match. */
export const stagedPath = ({ staging }: ExportWork, file: string): string => `${staging}${file}.part`;

export async function beginExport(store: FileStore, request: ExportRequest, signal: AbortSignal): Promise<Export> {
  const { path } = request;
  if (!isFolder(checkInside(path)))
    throw new ColonnadeError('22023', 'COPY … TO SERVER writes a folder of files, so its path must end in a slash');
  const hidden = request.partitionBy.find((name) => isHidden(`${name}=`));
  if (hidden !== undefined)
    throw new ColonnadeError('22023', `column "${hidden}" in PARTITION_BY would make folders that readers leave out`);
  const work: ExportWork = { ...request, staging: `${path}_temporary-${randomUUID()}/` };
  const mark = (name: string, until: AbortSignal): Promise<void> => store.write(name, [], 0, until);
  const refuseOthers = async (isOwn: (path: string) => boolean): Promise<void> => {
    if (((await store.list(path, true, signal))?.files ?? []).every((file) => isOwn(file.path))) return;
    throw new ColonnadeError('58P02', `${store.url}${path} is not empty`, { hint: 'Export to a new folder.' });
  };
  // Each export has a marker of its own, so of two that race, at least one sees the other.
  const marker = `${path}${UNFINISHED}-${randomUUID()}`;
  const placed: string[] = [];
  const abandon = async (): Promise<void> => {
    const until = AbortSignal.timeout(CLEANUP_MS);
    const cleanUp = async (): Promise<void> => {
      await pMap(placed, (file) => store.remove(file, until), { concurrency: REQUESTS });
      await store.remove(work.staging, until);
      await store.remove(marker, until);
    };
    await cleanUp().catch(() => {});
  };
  await refuseOthers(() => false);
  try {
    await mark(marker, signal);
    await refuseOthers((file) => file === marker);
  } catch (error) {
    await abandon();
    throw error;
  }
  const commit: Export['commit'] = async (files, until) => {
    let failure: { cause: unknown } | undefined;
    // Every move has ended before any is undone.
    const place = async (file: string): Promise<void> => {
      if (failure) return;
      placed.push(path + file);
      await store.move(stagedPath(work, file), path + file, until).catch((cause: unknown) => {
        failure ??= { cause };
      });
    };
    await pMap(files, place, { concurrency: REQUESTS });
    if (failure) throw failure.cause;
    await store.remove(work.staging, until);
    placed.push(path + SUCCESS);
    await mark(path + SUCCESS, until);
    await store.remove(marker, until);
  };
  return { work, commit, abandon };
}
