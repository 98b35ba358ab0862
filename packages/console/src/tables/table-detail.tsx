import type { VNode } from 'preact';
import { select } from '../api.ts';
import { count, size } from '../format.ts';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Bar } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Waiting } from '../parts/states.tsx';
import { quoteName } from '../quote.ts';
import { useLoaded } from '../use-loaded.ts';
import type { ViewProps } from '../view.ts';
import type { Share, TableSummary } from './load-tables.ts';

interface Column {
  readonly name: string;
  readonly type: string;
  readonly null: boolean;
}

const COLUMNS = 'SELECT name, type, "null" FROM sys.columns WHERE table_id = $1 ORDER BY number';

const ABOUT_COLUMNS: readonly ListingColumn<Column>[] = [
  { title: 'Column', class: 'name', cell: ({ name }) => <span>{name}</span> },
  {
    title: 'Type',
    class: 'wide',
    cell: (column) => <code>{column.null ? column.type : `${column.type} not null`}</code>,
  },
];

export function TableDetail({ database, table, edit }: Omit<ViewProps, 'me'> & { table: TableSummary }): VNode {
  const { id, schema, name, options, stored, readable } = table;
  const columns = useLoaded(
    `${id}`,
    (signal) => select<Column>({ database, sql: COLUMNS, parameters: [id] }, signal),
    3000,
  );
  const query = readable && (
    <button type="button" onClick={() => edit(`SELECT * FROM ${quoteName(schema)}.${quoteName(name)} LIMIT 100`)}>
      Query
    </button>
  );
  return (
    <Panel title={`${schema}.${name}`} aside={query}>
      {options && (
        <p class="notice">
          <code>{options}</code>
        </p>
      )}
      {stored && stored.rows > 0 && <Shares shares={stored.shares} />}
      <Waiting for={columns}>
        {(rows) => <Listing rows={rows} columns={ABOUT_COLUMNS} keyOf={(column) => column.name} />}
      </Waiting>
    </Panel>
  );
}

function Shares({ shares }: { shares: readonly Share[] }): VNode {
  const fullest = Math.max(...shares.map(({ rows }) => rows));
  const columns: ListingColumn<Share>[] = [
    { title: 'Shard', cell: ({ shard }) => shard ?? 'all' },
    { title: 'Share', class: 'wide', cell: ({ rows }) => <Bar value={rows} of={fullest} /> },
    { title: 'Rows', class: 'number', cell: ({ rows }) => count(rows) },
    { title: 'Size', class: 'number', cell: ({ bytes }) => size(bytes) },
    { title: 'Segments', class: 'number', cell: ({ segments }) => count(segments) },
  ];
  return <Listing rows={shares} columns={columns} keyOf={({ shard }) => shard ?? 0} />;
}
