// What a node and the process that runs a driver say to each other. Each request has one reply.

export type Cell = string | number | bigint | ArrayBuffer | null;

export interface Rows {
  readonly rows: readonly Cell[][];
  /** What the driver says of each column. */
  readonly described: readonly { readonly dataType: number; readonly columnSize: number }[];
}

export type Request =
  | { readonly kind: 'connect'; readonly connectionString: string; readonly loginTimeout: number }
  | { readonly kind: 'query'; readonly sql: string }
  | { readonly kind: 'columns'; readonly schema: string; readonly table: string }
  | { readonly kind: 'open'; readonly sql: string; readonly timeout: number }
  /** Gives no row at the end. */
  | { readonly kind: 'fetch' }
  /** It may be sent while another is under way, which it cancels. */
  | { readonly kind: 'close' };

/** The library loses the rest of a row whose long value just fills its buffer, so that has an unlikely size. */
export const BUFFER_BYTES = 1_000_003;

export interface Failure {
  readonly message: string;
  /** The driver's SQLSTATE, or `no package`. */
  readonly state: string | undefined;
}

export type Reply = { readonly kind: Request['kind'] } & (Rows | Failure);
