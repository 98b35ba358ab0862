// The JSON of `POST /login`, `GET /whoami` and `POST /sql`, which docs/reference/http.md describes.

export interface ConsoleLogin {
  readonly user: string;
  /** The half of the session that is not in the cookie. */
  readonly key: string;
}

export interface Whoami {
  readonly user: string;
  readonly admin: boolean;
  readonly node: string;
  readonly version: string;
  /** Those that the user may enter. */
  readonly databases: readonly string[];
  /** How many the cluster has. Their ids count from 1. */
  readonly shards: number;
}

export interface SqlRequest {
  readonly sql: string;
  readonly database?: string | undefined;
  /** If given, even empty, `sql` must be one statement. */
  readonly parameters?: readonly (string | number | boolean | null)[] | undefined;
  readonly maxRows?: number | undefined;
  /** If given, `sql` is one MDX query. */
  readonly mdx?: { readonly totals: boolean } | undefined;
  readonly readOnly?: boolean | undefined;
  /** The session's `application_name`. */
  readonly application?: string | undefined;
  /** Of a user's requests with one id, only the first writes. `POST /cancel` takes it too. */
  readonly id?: string | undefined;
}

export interface SqlResult {
  /** Empty for a statement that returns no rows. */
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  /** Each value is PostgreSQL's text for it. */
  readonly rows: readonly (readonly (string | null)[])[];
  /** Whether there are more rows than these. */
  readonly truncated: boolean;
  readonly tag: string;
  readonly notices: readonly string[];
  readonly milliseconds: number;
}

export interface ErrorBody {
  readonly code: string;
  readonly message: string;
  readonly detail?: string | undefined;
  readonly hint?: string | undefined;
  readonly position?: number | undefined;
}

export interface StatementOutcome {
  /** Where it begins, in characters from 1. */
  readonly position: number;
  /** Its beginning. */
  readonly text: string;
  readonly outcome: 'done' | 'rolled back' | 'in doubt' | 'failed' | 'skipped';
}

export interface SqlReply {
  /** With an error, those of the statements before it. */
  readonly results?: readonly SqlResult[];
  /** All of the script's, in order. */
  readonly statements?: readonly StatementOutcome[];
  readonly error?: ErrorBody;
}
