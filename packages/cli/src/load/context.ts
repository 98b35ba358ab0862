import type { LocalKernel } from '../local/kernel.ts';
import type { OpenFiles } from '../local/open-files.ts';
import type { TargetTable } from './columns.ts';
import type { LoadOptions } from './options.ts';
import type { Rejects } from './rejects.ts';

export interface Load {
  readonly kernel: LocalKernel;
  readonly files: OpenFiles;
  /** Absent if the table is to be created. */
  readonly target: TargetTable | undefined;
  readonly rejects: Rejects | undefined;
  readonly options: LoadOptions;
}
