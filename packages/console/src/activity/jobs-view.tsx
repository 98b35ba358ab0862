import type { VNode } from 'preact';
import { select } from '../api.ts';
import { duration, size } from '../format.ts';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Badge, Bar, type Tone } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Empty, Waiting } from '../parts/states.tsx';
import { useLoaded } from '../use-loaded.ts';
import type { ViewProps } from '../view.ts';
import { Subscriptions } from './subscriptions.tsx';

interface Job {
  readonly id: number;
  readonly kind: string;
  readonly subject: string;
  readonly status: string;
  readonly message: string;
  readonly bytes_done: number;
  readonly bytes_total: number;
  readonly username: string;
  readonly since: string;
  readonly seconds: number;
}

const JOBS = `SELECT *, to_char(submitted AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI') AS since,
  extract(epoch FROM coalesce(ended, now()) - submitted) AS seconds
FROM sys.jobs ORDER BY id DESC`;

const TONES: Readonly<Record<string, Tone>> = { running: 'busy', done: 'good', failed: 'bad' };

const COLUMNS: readonly ListingColumn<Job>[] = [
  { title: 'Id', cell: ({ id }) => id },
  {
    title: 'Job',
    cell: ({ kind, subject }) => (
      <>
        {kind.replaceAll('_', ' ')} <span class="quiet">{subject}</span>
      </>
    ),
  },
  { title: 'Status', cell: ({ status }) => <Badge tone={TONES[status]}>{status}</Badge> },
  {
    title: 'Copied',
    cell: ({ bytes_done: done, bytes_total: all }) =>
      all > 0 && (
        <>
          {size(done)} of {size(all)}
          <Bar value={done} of={all} />
        </>
      ),
  },
  { title: 'Message', class: 'wide', cell: ({ message }) => message },
  { title: 'User', cell: ({ username }) => username },
  { title: 'Submitted (UTC)', cell: ({ since }) => since },
  { title: 'Time', class: 'number', cell: ({ seconds }) => duration(1000 * seconds) },
];

export function JobsView({ me, database }: ViewProps): VNode {
  const jobs = useLoaded(database, (signal) => select<Job>({ database, sql: JOBS }, signal), 2000);
  const none = me.admin ? (
    <Empty title="There have been no jobs">Adding a shard, rebalancing or replacing a node starts one.</Empty>
  ) : (
    <Empty title="Only an admin sees jobs" />
  );
  return (
    <>
      <Panel title="Jobs">
        <Waiting for={jobs}>
          {(rows) => (rows.length > 0 ? <Listing rows={rows} columns={COLUMNS} keyOf={({ id }) => id} /> : none)}
        </Waiting>
      </Panel>
      <Subscriptions database={database} />
    </>
  );
}
