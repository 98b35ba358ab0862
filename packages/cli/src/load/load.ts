import { useEvaluator } from '@colonnade/catalog';
import type { Database } from '@colonnade/client';
import { EVALUATOR } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { FileSource, Load, LoadOptions } from '@colonnade/sources';
import { LocalKernel, OpenFiles, readFiles, refuseRounding } from '@colonnade/sources';
import { loadParser } from '@colonnade/sql';
import { report } from '../output/streams.ts';
import { setAside } from './bad-rows.ts';
import { commit } from './commit.ts';
import { expandPaths } from './paths.ts';
import { Rejects } from './rejects.ts';
import { describeTarget } from './target.ts';

export async function load(
  db: Database,
  table: string,
  patterns: readonly string[],
  options: LoadOptions,
): Promise<void> {
  if (options.shard !== undefined && !options.create) {
    throw new ColonnadeError('22023', '--shard needs --create, since a table that exists keeps its placement');
  }
  useEvaluator(EVALUATOR);
  await loadParser();
  const target = options.create ? undefined : await describeTarget(db, table);
  const [kernel, files] = [await LocalKernel.open(), new OpenFiles()];
  try {
    const paths = await expandPaths(kernel, patterns, files);
    const rejects = options.rejects === undefined ? undefined : new Rejects(options.rejects, paths);
    const context = { kernel, files, target, rejects, options, notice: (text: string) => report(`NOTICE: ${text}`) };
    const sources = await withoutRejects(context, rejects, await readFiles(context, paths));
    for (const source of sources) await refuseRounding(context, source);
    await commit(db, table, context, sources);
  } finally {
    await kernel.close();
    files.close();
  }
}

async function withoutRejects(
  context: Load,
  rejects: Rejects | undefined,
  sources: FileSource[],
): Promise<FileSource[]> {
  if (!rejects) return sources;
  const kept: FileSource[] = [];
  for (const source of sources) kept.push(await setAside(context, rejects, source));
  rejects.finish();
  return kept;
}
