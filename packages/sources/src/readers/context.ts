import type { ColumnDefinition } from '@colonnade/sql';
import type { LocalKernel } from './local/kernel.ts';
import type { OpenFiles } from './local/open-files.ts';
import type { LoadOptions } from './options.ts';
import type { Line } from './source.ts';

export interface TargetTable {
  readonly name: string;
  readonly columns: readonly ColumnDefinition[];
}

export interface Reject extends Line {
  readonly file: string;
  readonly column?: string;
  readonly problem: string;
}

/** One reading of files, by `colonnade load` or for a foreign table. */
export interface Load {
  readonly kernel: LocalKernel;
  readonly files: OpenFiles;
  /** Absent if the table is to be created. */
  readonly target: TargetTable | undefined;
  /** Without it, a bad row is an error. */
  readonly rejects: { add(reject: Reject): void } | undefined;
  readonly options: LoadOptions;
  notice(text: string): void;
}
