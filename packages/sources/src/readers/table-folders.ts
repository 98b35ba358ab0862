// Which of a folder's files hold rows.
import { ColonnadeError, unsupported } from '@colonnade/protocol';

/** Such a table's folder also has files whose rows were since deleted. */
const TABLE_FORMATS = { 'Delta Lake': /^_delta_log$/, Hudi: /^\.hoodie$/, Iceberg: /\.metadata\.json$/ };

/** A file whose name starts so is in a folder while `COPY … TO SERVER` writes to it. */
export const UNFINISHED = '_UNFINISHED';

/** Writers keep their notes, checksums and unfinished files under such names. */
export const isHidden = (name: string): boolean => /^(\.|_[^=]*$)/.test(name);

/** Throws unless the files of a folder that has these names can be read as they are. */
export function checkFolder(folder: string, names: readonly string[]): void {
  const [format] = Object.entries(TABLE_FORMATS).find(([, sign]) => names.some((name) => sign.test(name))) ?? [];
  if (format)
    throw unsupported(`${folder}: loading a table of ${format}`, { hint: 'Export it to Parquet files first.' });
  if (!names.some((name) => name.startsWith(UNFINISHED))) return;
  throw new ColonnadeError('55000', `${folder} has an export that has not finished`, {
    hint: 'If none is running, remove the folder and export again.',
  });
}
