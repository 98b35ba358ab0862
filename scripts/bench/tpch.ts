import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Answer } from './answers.ts';
import { Contest } from './contest.ts';
import { fileOf } from './generated-files.ts';
import { runSuite, type SuiteOptions } from './suite.ts';
import { loadedCluster, queriesIn, scaleOf, TABLES, type TpchFiles } from './tpch-data.ts';

interface TpchOptions extends SuiteOptions, TpchFiles {
  readonly answers?: string;
  readonly only?: readonly string[];
  readonly keep?: string;
}

/** From this scale on, a query's fixed costs no longer excuse it. */
const LARGE_SCALE = 10;

export async function benchTpch(options: TpchOptions): Promise<void> {
  const { answers, data } = options;
  const queries = queriesIn(options.queries, options.only).map((query) => ({
    ...query,
    expect: answers === undefined ? undefined : () => readAnswer(join(answers, `${query.name}.csv`)),
  }));
  const scale = await scaleOf(data);
  const contest = await Contest.open(await loadedCluster(data, options.nodes, options.keep), options);
  for (const table of TABLES) await contest.giveDuckDb(table, fileOf(data, table));
  const most = scale < LARGE_SCALE ? { mean: 1, worst: 3 } : { mean: 0.55, worst: 2.5 };
  await runSuite(contest, { name: `TPC-H scale ${scale}`, chart: `tpch-${scale}.svg`, queries, most }, options);
  await contest.close();
}

function readAnswer(file: string): Answer {
  return parse(readFileSync(file), {
    from: 2,
    cast: (value, { quoting }) => (value === '' && !quoting ? null : value),
  });
}
