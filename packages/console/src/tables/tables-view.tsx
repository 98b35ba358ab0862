import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { count, size } from '../format.ts';
import { Find, matches } from '../parts/find.tsx';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Badge, Bar } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Empty, Waiting } from '../parts/states.tsx';
import { useLoaded } from '../use-loaded.ts';
import type { ViewProps } from '../view.ts';
import { loadTables, type TableSummary } from './load-tables.ts';
import { TableDetail } from './table-detail.tsx';

const MAX_LISTED = 300;
/** A few rows cannot be even, and need not be. Without a key, they go to the shards by whole batches. */
const UNEVEN = { skew: 1.5, rows: 1000, rowsWithoutKey: 1_000_000 };

export function TablesView({ me, database, edit }: ViewProps): VNode {
  const tables = useLoaded(database, (signal) => loadTables(database, me, signal), 10_000, me.shards);
  const [filter, setFilter] = useState('');
  const [chosenId, setChosenId] = useState<number>();
  const detail = useRef<HTMLDivElement>(null);
  // On a phone it is below the list. The next Tab goes there too, and not through the other tables.
  const choose = (id: number): void => {
    setChosenId(id);
    detail.current?.focus({ preventScroll: true });
    detail.current?.scrollIntoView({ block: 'nearest' });
  };
  const matching = (tables.value ?? []).filter(({ schema, name }) => matches(`${schema}.${name}`, filter));
  const chosen = matching.find(({ id }) => id === chosenId) ?? matching[0];
  const search = <Find label="Find a table" text={filter} setText={setFilter} />;
  return (
    <div class="with-side">
      <Panel title="Tables" aside={search}>
        <Waiting for={tables}>
          {(all) =>
            chosen ? (
              <TableList tables={matching} chosen={chosen.id} choose={choose} />
            ) : all.length > 0 ? (
              <Empty title="No table has such a name" />
            ) : (
              <Empty title="There are no tables that you may use">
                Make one in the SQL view, or with: colonnade load TABLE FILE --create
              </Empty>
            )
          }
        </Waiting>
      </Panel>
      {chosen && (
        <div class="stack" ref={detail} tabIndex={-1}>
          <TableDetail database={database} table={chosen} edit={edit} />
        </div>
      )}
    </div>
  );
}

interface TableListProps {
  readonly tables: readonly TableSummary[];
  readonly chosen: number;
  choose(id: number): void;
}

function TableList({ tables, chosen, choose }: TableListProps): VNode {
  const largest = Math.max(...tables.map(({ stored }) => stored?.bytes ?? 0));
  const nameOf = ({ id, schema, name }: TableSummary): VNode => (
    <button type="button" class="link" aria-current={id === chosen} onClick={() => choose(id)}>
      <span class="quiet">{schema}.</span>
      {name}
    </button>
  );
  const columns: ListingColumn<TableSummary>[] = [
    { title: 'Table', class: 'name', cell: nameOf },
    { title: 'Kind', cell: (table) => <Badge>{kindOf(table)}</Badge> },
    { title: 'Rows', class: 'number', cell: ({ stored }) => stored && count(stored.rows) },
    { title: 'Size', class: 'number', cell: ({ stored }) => stored && size(stored.bytes) },
    {
      title: 'Against the largest',
      class: 'wide',
      cell: ({ stored }) => stored && <Bar value={stored.bytes} of={largest} />,
    },
    { title: 'Skew', class: 'number', cell: skewOf },
  ];
  return (
    <div class="bounded">
      <Listing rows={tables.slice(0, MAX_LISTED)} columns={columns} keyOf={({ id }) => id} />
      {tables.length > MAX_LISTED && (
        <p class="notice">Find a name to see the other {count(tables.length - MAX_LISTED)}.</p>
      )}
    </div>
  );
}

function kindOf({ kind, options, parent }: TableSummary): string {
  if (parent !== null) return 'partition';
  if (kind !== 'table') return kind;
  if (options?.startsWith('shard=all')) return 'mirror';
  return options?.startsWith('shard=') ? 'on one shard' : 'sharded';
}

function skewOf({ skew, stored, options }: TableSummary): VNode | string | undefined {
  if (skew === undefined) return undefined;
  const enough = options?.startsWith('shard_key=') ? UNEVEN.rows : UNEVEN.rowsWithoutKey;
  const text = `${skew.toFixed(2)}×`;
  return skew >= UNEVEN.skew && (stored?.rows ?? 0) >= enough ? <Badge tone="warning">uneven {text}</Badge> : text;
}
