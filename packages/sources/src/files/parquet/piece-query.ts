// The kernel's query over pieces that have the same schema.
import { type SqlType, TEXT } from '@colonnade/catalog';
import { ArrowImporter, type Kernel, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, hasCode, present, quoteText } from '@colonnade/protocol';
import type { Environment } from '@colonnade/sql';
import { conversionSql } from '../../conversion.ts';
import { textOrNull } from '../../readers/folder-columns.ts';
import { replaceInputs, type Share } from '../../splits.ts';
import { FILE_INDEX } from './footers.ts';
import type { Piece } from './pieces.ts';
import type { SelectedValue, Selection } from './selection.ts';

/** Parquet allows values of these that PostgreSQL does not, such as text with a zero byte. */
const CHECKED: readonly SqlType['kind'][] = ['text', 'date', 'time', 'timestamp', 'timestamptz', 'interval', 'array'];

export interface SelectedPiece extends Piece {
  readonly selection: Selection;
  readonly folders: ReadonlyMap<number, string | null>;
}

type FileValue = Extract<SelectedValue, { from: 'file' }>;

function relationOf(pieces: readonly SelectedPiece[]): string {
  const { footer, selection } = present(pieces[0]);
  const paths = pieces.map(({ cached }) => quoteText(cached.path));
  const options = `hive_partitioning = false, can_have_nan = true${selection.splitsInt96 ? ", int96_as = 'struct'" : ''}`;
  return `read_parquet([${paths}], ${options}) AS file(${footer.fields.map((_, at) => `c${at}`)})`;
}

export function pieceQuery(
  pieces: readonly SelectedPiece[],
  { columns, timeZone }: Pick<Share, 'columns' | 'timeZone'>,
): string {
  const { values } = present(pieces[0]).selection;
  if (values.length === 0) return `SELECT CAST(NULL AS BOOLEAN) AS c0 FROM ${relationOf(pieces)}`;
  const sqlOf = (value: SelectedValue): string => {
    if (value.from !== 'folder') return value.from === 'file' ? value.sql : textOrNull(null);
    const texts = pieces.map(({ folders }) => textOrNull(folders.get(value.id) ?? null));
    return new Set(texts).size === 1 ? present(texts[0]) : `[${texts}][CAST(${FILE_INDEX} AS BIGINT) + 1]`;
  };
  const found = `(SELECT ${values.map((value, at) => `${sqlOf(value)} AS v${at}`)} FROM ${relationOf(pieces)})`;
  const named = `(SELECT ${values.map((_, at) => `v${at} AS c${at}`)} FROM ${found})`;
  const types = values.map((value) => (value.from === 'file' ? value.type : TEXT));
  const sql = conversionSql(
    types,
    columns.map(({ type }) => type),
    { timeZone } as Environment,
  );
  return `FROM (${replaceInputs(sql, () => named)}) AS converted(${values.map((_, at) => `c${at}`)})`;
}

/** Puts each chunk, once, through the checks that a load's rows pass. */
export async function checkValues(
  pieces: readonly SelectedPiece[],
  kernel: Kernel,
  url: string,
  signal: AbortSignal,
): Promise<void> {
  const partOf = ({ position }: FileValue): string => `checked ${position}`;
  const values = present(pieces[0])
    .selection.values.filter((value) => value.from === 'file')
    .filter(
      (value) => CHECKED.includes(value.type.kind) && pieces.some(({ cached }) => !cached.parts.has(partOf(value))),
    );
  const open = pieces.filter(({ cached }) => values.some((value) => !cached.parts.has(partOf(value))));
  if (open.length === 0) return;
  const check = async (some: readonly SelectedPiece[]): Promise<void> => {
    const importer = new ArrowImporter(schemaHeader(values.map(({ type }, at) => ({ name: `c${at}`, type }))));
    const sql = `SELECT ${values.map((value) => value.sql)} FROM ${relationOf(some)}`;
    for await (const { header, body } of kernel.run(
      { sql, inputs: [], output: values.map(({ type }) => type) },
      signal,
    ))
      importer.read(header, body);
  };
  await check(open).catch(async (error: unknown) => {
    if (signal.aborted || hasCode(error, '53200', '57P01')) throw error;
    for (const piece of open) {
      await check([piece]).catch(({ code, message }: ColonnadeError) => {
        const own = /^(22|0A)/.test(code) && code !== '22023' ? code : '22P04';
        throw new ColonnadeError(
          own,
          `cannot read ${url}${piece.file.path}: ${message.replaceAll(piece.cached.path, piece.file.path)}`,
        );
      });
    }
    throw error;
  });
  for (const { cached } of open) for (const value of values) cached.parts.add(partOf(value));
}
