import type { VNode } from 'preact';
import { selectWithNotices } from '../api.ts';
import { duration } from '../format.ts';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Badge } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Empty, Waiting, Warnings } from '../parts/states.tsx';
import { quoteText } from '../quote.ts';
import { useLoaded } from '../use-loaded.ts';
import type { ViewProps } from '../view.ts';
import { HISTORY_LISTS, History } from './history.tsx';
import { useCancel } from './use-cancel.tsx';

interface Query {
  readonly id: string;
  readonly username: string | null;
  readonly database: string;
  readonly state: string;
  readonly seconds: number;
  readonly query: string;
}

/** It is given the texts of this view's own statements, which would make the page jump as they come and go. */
const QUERIES = `SELECT id, username, database, state, extract(epoch FROM now() - started) AS seconds, query
FROM sys.queries WHERE query NOT IN ($1, $2, $3) ORDER BY started, id`;

export function QueriesView(props: ViewProps): VNode {
  return (
    <>
      <Running {...props} />
      <History {...props} />
    </>
  );
}

function Running({ me, database }: ViewProps): VNode {
  const request = { database, sql: QUERIES, parameters: [QUERIES, ...HISTORY_LISTS] };
  const queries = useLoaded(database, (signal) => selectWithNotices<Query>(request, signal), 1000);
  const cancel = useCancel(database, queries);
  const columns: ListingColumn<Query>[] = [
    { title: 'State', cell: ({ state }) => <Badge tone={state === 'running' ? 'busy' : 'warning'}>{state}</Badge> },
    { title: 'Time', class: 'number', cell: ({ seconds }) => duration(1000 * seconds) },
    { title: 'User', cell: ({ username }) => username },
    { title: 'Database', cell: (query) => query.database },
    { title: 'Id', cell: ({ id }) => <code>{id}</code> },
    { title: 'Statement', class: 'wide', cell: ({ query }) => <pre>{query}</pre> },
    { title: 'Action', cell: ({ id }) => cancel.button(`query ${id}`, `CANCEL QUERY ${quoteText(id)}`) },
  ];
  const whose = <span class="quiet">{me.admin ? 'Of all users' : 'Yours'}, on every coordinator</span>;
  return (
    <Panel title="Running queries" aside={whose}>
      <Waiting for={cancel.list}>
        {({ rows, notices }) => (
          <>
            <Warnings notices={notices} />
            {rows.length > 0 && <Listing rows={rows} columns={columns} keyOf={({ id }) => id} />}
            {rows.length + notices.length === 0 && (
              <Empty title="Nothing is running">A statement is listed here while it runs or waits for memory.</Empty>
            )}
          </>
        )}
      </Waiting>
      {cancel.outcome}
      {cancel.paused && <p class="notice">The list stands still while you point at a button.</p>}
    </Panel>
  );
}
