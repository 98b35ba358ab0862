import { ColonnadeError, flight, query, queryCommand } from '@colonnade/protocol';
import type { ArrowMessage } from './arrow/decode.ts';
import type { Route } from './connection/route.ts';
import { toParameter, type Value, wellFormed } from './values.ts';

export interface MdxOptions {
  /** Keep the rows and columns of totals. */
  readonly totals?: boolean | undefined;
  /** Run it, and give the plan of each pass over the facts instead of its result. */
  readonly explain?: boolean | undefined;
}

export interface StatementOptions {
  /** Cancels the statement on every node. The call throws the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Every value comes as PostgreSQL's text for it. */
  readonly textValues?: boolean | undefined;
  /** For a CREATE REMOTE TABLE that names no login, and has failed with 28P02 for want of it. */
  readonly ownPassword?: string | undefined;
  /** The text is MDX, and not SQL. */
  readonly mdx?: MdxOptions | undefined;
  readonly onNotice?: ((notice: string) => void) | undefined;
}

interface LimitedOptions extends StatementOptions {
  readonly limits?: query.ResultLimits | undefined;
}

export interface Outcome {
  /** PostgreSQL's command tag, such as `INSERT 0 3`. */
  readonly tag: string;
  readonly rowCount: number;
  readonly notices: readonly string[];
  /** The table already had the rows of this insert's `loadId`, and nothing was changed. */
  readonly alreadyLoaded: boolean;
}

/** A schema and its batches if the statement returns rows, and always an outcome last. */
export type ResultMessage =
  | { readonly kind: 'schema'; readonly header: Uint8Array }
  | ({ readonly kind: 'batch' } & ArrowMessage)
  | ({ readonly kind: 'outcome' } & Outcome);

/** A caller that keeps the messages to itself until the end gives `forget`, which drops those that it has had. */
export async function* runStatement(
  route: Route,
  sql: string,
  parameters: readonly Value[],
  { signal, textValues = false, ownPassword, mdx, onNotice, limits }: LimitedOptions,
  forget?: () => void,
): AsyncGenerator<ResultMessage> {
  const ticket = queryCommand.pack({
    sql: wellFormed(sql, 'the statement'),
    parameters: Array.from(parameters, toParameter),
    textValues,
    ownPassword,
    limits,
    holdsResult: forget !== undefined,
    mdx: mdx && query.Mdx.create(mdx),
  });
  let schema: Uint8Array | undefined;
  let outcome: Outcome | undefined;
  const replies = route.run({
    signal,
    start: ({ peer }, options) => peer.stream(flight.FlightServiceService.doGet, { ticket }, options),
    mayHaveWritten: () => !mdx && !surelyOnlyReads(sql),
    forget:
      forget &&
      ((): void => {
        [schema, outcome] = [undefined, undefined];
        forget();
      }),
  });
  for await (const { dataHeader: header, dataBody: body, appMetadata } of replies) {
    if (header.length === 0) outcome = query.Outcome.decode(appMetadata);
    else if (!schema) yield { kind: 'schema', header };
    else if (forget && Buffer.compare(header, schema) === 0) forget();
    else yield { kind: 'batch', header, body };
    schema ??= header;
  }
  yield { kind: 'outcome', ...conclude(outcome, onNotice) };
}

export function conclude(outcome: Outcome | undefined, onNotice: StatementOptions['onNotice']): Outcome {
  if (!outcome) throw new ColonnadeError('08P01', 'the reply ended without the outcome of the statement');
  for (const notice of outcome.notices) onNotice?.(notice);
  return outcome;
}

/** The SDK has no parser, so it errs on the side of calling a statement a write. */
function surelyOnlyReads(sql: string): boolean {
  const startsAsRead = /^(?:[\s(]|--[^\n\r]*[\n\r])*(?:$|(?:select|with|values|table|show|explain|wait)\b)/i.test(sql);
  return startsAsRead && !/\b(?:insert|update|delete|merge|into|create|execute|refresh|nextval|setval)\b/i.test(sql);
}
