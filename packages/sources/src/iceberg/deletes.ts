// Deleted rows are left out by anti joins, one for each way in which a scan's delete files match rows.
import { BIGINT, type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import pMap from 'p-map';
import type { ChosenPiece, Wave } from '../files/parquet/waves.ts';
import { REQUESTS } from '../files/stores/store.ts';
import { DELETED_PATH, DELETED_POSITION, type DeleteFile } from './iceberg-table.ts';
import { type ScanFiles, storedRows } from './pieces.ts';
import type { IcebergField } from './schema.ts';

const reserved = (id: number, name: string, type: SqlType): IcebergField => ({
  ...{ id, name, type, nativeType: name },
  ...{ inner: [], initial: undefined },
});
const POSITION_FIELDS = [reserved(DELETED_PATH, 'file_path', TEXT), reserved(DELETED_POSITION, 'pos', BIGINT)];

/** `data` is a query of `fields`, which include the files' keys, and of each row's origin. */
export async function withoutDeleted(
  data: string,
  fields: readonly IcebergField[],
  files: readonly DeleteFile[],
  scan: ScanFiles,
  wave: Wave,
): Promise<string> {
  const joins: string[] = [];
  for (const alike of groupBy(files, ({ keys, isGlobal }) => `${keys} ${isGlobal}`).values()) {
    const { keys, isGlobal } = present(alike[0]);
    const positions = keys.map((key) => fields.findIndex(({ id }) => id === key));
    const shape = {
      fields: keys.length > 0 ? positions.map((at) => present(fields[at])) : POSITION_FIELDS,
      hasOrigin: true,
    };
    const choose = async (file: DeleteFile): Promise<ChosenPiece[]> => {
      const chosen = await scan.choose({ ...file, identities: [] }, shape, () => true);
      if (chosen[0]?.selection.values.slice(0, shape.fields.length).some(({ from }) => from !== 'file'))
        throw new ColonnadeError('22P04', `${file.location} lacks a column that it deletes rows by`);
      return chosen;
    };
    const pieces = (await pMap(alike, choose, { concurrency: REQUESTS })).flat();
    if (pieces.length === 0) continue;
    const d = `deletes${joins.length}`;
    const tests =
      keys.length > 0
        ? [
            ...positions.map((own, at) => `kept.c${own} IS NOT DISTINCT FROM ${d}.c${at}`),
            `kept.sequence < ${d}.sequence`,
          ]
        : [`kept.location = ${d}.c0`, `kept.first_row + kept.row_in_group = ${d}.c1`, `kept.sequence <= ${d}.sequence`];
    if (!isGlobal) tests.push(`kept.part = ${d}.part`);
    joins.push(`ANTI JOIN (${await storedRows(pieces, shape, wave)}) AS ${d} ON (${tests.join(') AND (')})`);
  }
  return `SELECT kept.* FROM (${data}) AS kept ${joins.join(' ')}`;
}
