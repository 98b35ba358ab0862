import type { ClusterState } from '@colonnade/catalog';
import type { NamedBranch } from '../queries/run-query.ts';
import type { PlannedWrite } from '../statements/result.ts';

/** An INSERT, UPDATE, DELETE or MERGE, by itself or within WITH. Its queries read the state in which it is planned. */
export interface BoundWrite {
  readonly returning: Pick<NamedBranch, 'columns' | 'names'> | undefined;
  plan(): PlannedWrite<Done>;
}

export interface Done {
  readonly tag: string;
  readonly rowCount: number;
  /** The query of RETURNING, and the state from before the statement, which its subqueries read. */
  readonly returning?: NamedBranch | undefined;
  readonly state: ClusterState;
}
