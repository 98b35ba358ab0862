import type { node } from '@colonnade/protocol';
import type { Topology } from '../fragments.ts';

/** What one fragment did on one site. */
export interface TaskMeasurement {
  readonly fragment: number;
  readonly site: string;
  readonly rows: number;
  readonly bytes: number;
  /** What it sent to other processes. */
  readonly rowsMoved: number;
  readonly bytesMoved: number;
  readonly milliseconds: number;
  readonly batchesRead: number;
  readonly batchesPruned: number;
  readonly profile?: node.OperatorProfile;
}

export interface Measurements {
  readonly milliseconds: number;
  readonly tasks: readonly TaskMeasurement[];
}

export interface ExplainOptions {
  readonly verbose: boolean;
  readonly measurements?: Measurements | undefined;
  /** With this and measurements, each operator has its figures. */
  readonly topology?: Topology;
}

export function totalOf(
  tasks: readonly TaskMeasurement[],
  figure: Exclude<keyof TaskMeasurement, 'site' | 'profile'>,
): number {
  return tasks.reduce((sum, task) => sum + task[figure], 0);
}
