// Small transactions, sent by pgbench to Colonnade and to PostgreSQL alike.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresProgram } from '../../test/support/postgres.ts';
import type { LocalCluster } from '../local-cluster.ts';
import { cpuOf } from './cpu.ts';
import { sum } from './figures.ts';

export const CLIENTS = 16;

const run = promisify(execFile);

export interface Work {
  readonly setup: readonly string[];
  readonly script: string;
}

export interface Outcome {
  readonly commits: number;
  readonly failures: number;
  readonly rate: number;
}

export const postgresUrl = (cluster: LocalCluster): string => cluster.url.replace(/^colonnade:/, 'postgres:');

export async function setUp(url: string, { setup }: Work): Promise<void> {
  await run(postgresProgram('psql'), ['-Xq', '-v', 'ON_ERROR_STOP=1', ...setup.flatMap((sql) => ['-c', sql]), url]);
}

export async function pgbench(url: string, { script }: Work, seconds: number, ...flags: string[]): Promise<Outcome> {
  const directory = mkdtempSync(join(tmpdir(), 'colonnade-pgbench-'));
  try {
    const file = join(directory, 'script.sql');
    writeFileSync(file, script);
    const options = ['-n', '-M', 'prepared', '-c', `${CLIENTS}`, '-T', `${seconds}`, '-f', file, ...flags];
    const { stdout } = await run(postgresProgram('pgbench'), [...options, url]);
    const figure = (label: RegExp): number => Number(label.exec(stdout)?.[1] ?? 0);
    return {
      commits: figure(/actually processed: (\d+)/),
      failures: figure(/failed transactions: (\d+)/),
      rate: figure(/tps = ([\d.]+)/),
    };
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** The processor time that the cluster's nodes have used so far. */
export function cpuMilliseconds({ nodes }: LocalCluster): number {
  return sum(nodes.map(cpuOf));
}
