import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { OWN_APPLICATION, select, selectWithNotices } from '../api.ts';
import { count, duration } from '../format.ts';
import { Choice } from '../parts/choice.tsx';
import { Find } from '../parts/find.tsx';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Badge, type Tone } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Empty, ErrorBox, Waiting, Warnings } from '../parts/states.tsx';
import { PlanDiagram } from '../plan/plan-diagram.tsx';
import { useLoaded } from '../use-loaded.ts';
import type { ViewProps } from '../view.ts';

interface Past {
  readonly id: string | null;
  readonly moment: string;
  readonly username: string | null;
  readonly query: string;
  readonly outcome: string;
  readonly sqlstate: string | null;
  /** It is left out where it might quote a secret. */
  readonly error: string | null;
  readonly milliseconds: number;
  readonly rows: number | null;
  readonly planned: boolean;
}

const MAX_LISTED = 100;
const ORDERS = { Latest: 'started', Slowest: 'milliseconds' };
const TONES: Readonly<Record<string, Tone>> = { ok: 'good', cancelled: 'warning' };

const listOf = (
  order: string,
): string => `SELECT id, (started AT TIME ZONE 'UTC')::text AS moment, username, query, outcome,
  sqlstate, error, waiting_ms + running_ms AS milliseconds, rows, plan IS NOT NULL AS planned
FROM sys.query_history
WHERE database = $1 AND kind <> 'login' AND application IS DISTINCT FROM $2 AND strpos(lower(query), lower($3)) > 0
ORDER BY ${order} DESC LIMIT ${MAX_LISTED}`;

/** One for each of the orders. */
export const HISTORY_LISTS = Object.values(ORDERS).map(listOf);

const PLAN = 'SELECT plan FROM sys.query_history WHERE id = $1 AND plan IS NOT NULL';

/** The statements that have ended in this database, but for those by which the views fill themselves. */
export function History({ database, edit }: Omit<ViewProps, 'me'>): VNode {
  const [order, setOrder] = useState(0);
  const [wanted, setWanted] = useState('');
  const [chosen, choose] = useState<Past>();
  const request = {
    database,
    sql: HISTORY_LISTS[order] ?? '',
    parameters: [database, OWN_APPLICATION, wanted],
  };
  const loaded = useLoaded(database, (signal) => selectWithNotices<Past>(request, signal), 5000, `${order} ${wanted}`);
  const statementOf = (past: Past): VNode => (
    <button
      type="button"
      class="link one-line"
      aria-current={keyOf(past) === keyOf(chosen)}
      onClick={() => choose(past)}
    >
      <code>{past.query}</code>
    </button>
  );
  const columns: ListingColumn<Past>[] = [
    { title: 'Statement', class: 'wide', cell: statementOf },
    { title: 'Outcome', cell: ({ outcome }) => <Badge tone={TONES[outcome] ?? 'bad'}>{outcome}</Badge> },
    { title: 'Time', class: 'number', cell: ({ milliseconds }) => duration(milliseconds) },
    { title: 'Rows', class: 'number', cell: ({ rows }) => rows !== null && count(rows) },
    { title: 'User', cell: ({ username }) => username },
    { title: 'Started (UTC)', cell: ({ moment }) => moment.slice(0, 19) },
  ];
  const choices = (
    <>
      <Choice label="Order" options={Object.keys(ORDERS)} chosen={order} choose={setOrder} />
      <Find label="Find a statement" text={wanted} setText={setWanted} />
    </>
  );
  return (
    <>
      <Panel title="History" aside={choices}>
        <Waiting for={loaded}>
          {({ rows, notices }) => (
            <div class="bounded">
              <Warnings notices={notices} />
              {rows.length > 0 ? <Listing {...{ rows, columns, keyOf }} /> : <Empty title="No statement matches" />}
            </div>
          )}
        </Waiting>
      </Panel>
      {chosen && <Detail key={keyOf(chosen)} past={chosen} {...{ database, edit }} />}
    </>
  );
}

/** A text that could not be parsed has no id. */
const keyOf = (past: Past | undefined): string => `${past?.id} ${past?.moment}`;

function Detail({ database, past, edit }: Omit<ViewProps, 'me'> & { past: Past }): VNode {
  const { id, query, sqlstate, error, planned } = past;
  const frame = useRef<HTMLDivElement>(null);
  const plans = useLoaded('plan', async (signal) =>
    planned ? select<{ plan: string }>({ database, sql: PLAN, parameters: [id] }, signal) : [],
  );
  // The next Tab goes here, and not through the rest of the list.
  useEffect(() => frame.current?.focus(), []);
  const open = (
    <button type="button" onClick={() => edit(query)}>
      Open in SQL
    </button>
  );
  return (
    <div class="stack" ref={frame} tabIndex={-1}>
      <Panel title="Statement" aside={open}>
        <pre class="notice statement">{query}</pre>
        {sqlstate && <ErrorBox error={{ code: sqlstate, message: error ?? 'the message was not kept' }} />}
      </Panel>
      <Waiting for={plans}>
        {([kept]) =>
          kept ? (
            <PlanDiagram plan={JSON.parse(kept.plan)} />
          ) : (
            !sqlstate && (
              <Empty title="No plan was kept">
                A small, quick statement keeps none. Open it in SQL, and press Explain.
              </Empty>
            )
          )
        }
      </Waiting>
    </div>
  );
}
