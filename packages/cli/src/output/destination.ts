import { randomUUID } from 'node:crypto';
import { realpathSync, rmSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { constants } from 'node:os';
import { ColonnadeError, fileError } from '@colonnade/protocol';
import { arrowFile, arrowStream } from './arrow.ts';
import { csv } from './csv.ts';
import type { Format, FormatName, Output, Result } from './format.ts';
import { json } from './json.ts';
import { print } from './streams.ts';
import { table } from './table.ts';

async function* parquet(result: Result): AsyncGenerator<Output> {
  yield* (await import('./parquet.ts')).parquet(result);
}

const FORMATS: Readonly<Record<FormatName, Format>> = { table, csv, json, arrow: arrowStream, parquet };
const EXTENSIONS: Readonly<Record<string, FormatName>> = {
  txt: 'table',
  csv: 'csv',
  json: 'json',
  arrow: 'arrow',
  arrows: 'arrow',
  feather: 'arrow',
  parquet: 'parquet',
};

export interface DestinationOptions {
  readonly format?: FormatName;
  readonly output?: string;
}

/** Where results go, and in what format. */
export interface Destination {
  /** Whether the format wants PostgreSQL's text for each value. */
  readonly textValues: boolean;
  write(result: Result): Promise<void>;
}

const isBinary = (format: FormatName): boolean => format === 'arrow' || format === 'parquet';

export async function withDestination(
  { format, output }: DestinationOptions,
  work: (destination: Destination) => Promise<void>,
): Promise<void> {
  if (output === undefined) {
    const name = format ?? 'table';
    if (!isBinary(name) || !process.stdout.isTTY)
      return work(destination(name, FORMATS[name], print, name === 'parquet'));
    throw new ColonnadeError('22023', `the ${name} format is binary, and standard output is a terminal`, {
      hint: 'Give -o FILE.',
    });
  }
  const name = format ?? EXTENSIONS[/\.(\w+)$/.exec(output)?.[1]?.toLowerCase() ?? ''];
  if (!name) {
    throw new ColonnadeError('22023', `the name ${output} does not show a format`, {
      hint: 'End it in .csv, .json, .parquet or .arrow, or give --format.',
    });
  }
  const encode = name === 'arrow' && !/\.arrows$/i.test(output) ? arrowFile : FORMATS[name];
  await replaceFile(output, (write) => work(destination(name, encode, write, name !== 'table')));
}

function destination(
  name: FormatName,
  encode: Format,
  write: (output: Output) => Promise<void>,
  single: boolean,
): Destination {
  let written = false;
  return {
    textValues: !isBinary(name),
    async write(result) {
      if (single && written) throw new ColonnadeError('22023', `a ${name} file holds one result, and this is a second`);
      written = true;
      for await (const output of encode(result)) await write(output);
    },
  };
}

/** The file appears whole or not at all, so half of a result is never taken for all of it. */
async function replaceFile(
  path: string,
  work: (write: (output: Output) => Promise<void>) => Promise<void>,
): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  const final = existing?.isFile() ? realpathSync(path) : path;
  // A device or a pipe cannot be replaced.
  const partial = existing && !existing.isFile() ? undefined : `${final}.${randomUUID().slice(0, 8)}.partial`;
  const handle = await open(partial ?? path, 'w', existing?.mode).catch((error: unknown) => {
    throw fileError(path, error, 'write');
  });
  if (partial) {
    process.once('exit', () => rmSync(partial, { force: true }));
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  await work((output) => handle.appendFile(output)).finally(() => handle.close());
  if (partial) await rename(partial, final);
}
