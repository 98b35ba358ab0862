import { useEvaluator } from '@colonnade/catalog';
import type { Database } from '@colonnade/client';
import { EVALUATOR } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import { loadParser } from '@colonnade/sql';
import { LocalKernel } from '../local/kernel.ts';
import { OpenFiles } from '../local/open-files.ts';
import { setAside } from './bad-rows.ts';
import { describeTarget } from './columns.ts';
import { commit } from './commit.ts';
import type { Load } from './context.ts';
import type { LoadOptions } from './options.ts';
import { expandPaths } from './paths.ts';
import { readFiles } from './read-files.ts';
import { Rejects } from './rejects.ts';
import { refuseRounding } from './rounding.ts';
import type { Source } from './source.ts';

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
    const paths = await expandPaths(kernel, patterns);
    const rejects = options.rejects === undefined ? undefined : new Rejects(options.rejects, paths);
    const context = { kernel, files, target, rejects, options };
    const sources = await withoutRejects(context, await readFiles(context, paths));
    for (const source of sources) await refuseRounding(context, source);
    await commit(db, table, context, sources);
  } finally {
    await kernel.close();
    files.close();
  }
}

async function withoutRejects(context: Load, sources: Source[]): Promise<Source[]> {
  if (!context.rejects) return sources;
  const kept: Source[] = [];
  for (const source of sources) kept.push(await setAside(context, context.rejects, source));
  context.rejects.finish();
  return kept;
}
