import { present, unsupported } from '@colonnade/protocol';
import { reportMissing } from './columns.ts';
import type { Load } from './context.ts';
import { readCsv } from './csv/read-csv.ts';
import { type FolderColumns, folderColumns } from './folder-columns.ts';
import { readJson } from './json/read-json.ts';
import type { OpenFile } from './local/open-files.ts';
import { readLines } from './logs/lines.ts';
import { readSyslog } from './logs/syslog.ts';
import type { FileFormat } from './options.ts';
import type { Source } from './source.ts';
import { inferTypes } from './text/new-columns.ts';
import { respell } from './text/survey.ts';
import { spellingOf, type TextSource } from './text/text-source.ts';
import { readArrow } from './typed/arrow.ts';
import { readParquet } from './typed/parquet.ts';

const READERS = {
  csv: readCsv,
  tsv: readCsv,
  json: readJson,
  parquet: readParquet,
  arrow: readArrow,
  lines: readLines,
  syslog: readSyslog,
};

export async function readFiles(load: Load, paths: readonly string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of paths) sources.push(await readFile(load, await load.files.open(path)));
  return withTypes(load, sources, folderColumns(load, sources));
}

export function readFile(load: Load, file: OpenFile): Promise<Source> {
  return READERS[load.options.format ?? formatOf(file)](load, file);
}

/** Settles the types and the spellings of the files' text, over them all. */
export async function withTypes(load: Load, sources: readonly Source[], folders?: FolderColumns): Promise<Source[]> {
  const texts = [
    ...sources.filter((source): source is TextSource => 'delimiter' in source),
    ...(folders ? [folders.text] : []),
  ];
  // For a table that exists the values stay text, and the server reads them by PostgreSQL's rules.
  const finished = load.target
    ? await respell(load, texts, ({ name, usual }) => (usual ? [] : [spellingOf(load, name) ?? []].flat()))
    : await inferTypes(load, texts);
  const typed = sources.map((source) => finished[texts.indexOf(source as TextSource)] ?? source);
  const whole = folders?.addTo(typed, present(finished.at(-1))) ?? typed;
  for (const { file, columns } of whole) reportMissing(load, file, columns);
  return whole;
}

function formatOf(file: OpenFile): FileFormat {
  const extension = /\.(\w+)$/.exec(file.name.replace(/\.gz$/i, ''))?.[1]?.toLowerCase() ?? '';
  if (file.startsWith('PAR1\x15') || file.endsWith('\0PARE') || extension === 'parquet') return 'parquet';
  if (file.startsWith('ARROW1\0') || file.startsWith('\xff\xff\xff\xff') || /^(arrows?|feather)$/.test(extension))
    return 'arrow';
  if (/^(jsonl?|ndjson)$/.test(extension) || /^\s*(\[\s*)?\{\s*"/.test(file.head(4096).toString())) return 'json';
  if (!/^(xlsx?|ods|zip|zst|xz|bz2)$/.test(extension)) return 'csv';
  throw unsupported(`${file.name}: loading a .${extension} file`, { hint: 'Unpack it, or save it as CSV.' });
}
