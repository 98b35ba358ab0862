// The tables of the golden plans, on two nodes.
import { MIRRORED, REMOTE, shardedBy, stored } from '../corpus/placement.ts';
import { catalogOf } from './catalog.ts';

const SALES =
  'id bigint NOT NULL, customer int NOT NULL, product int, store int, sold date, qty int, price numeric(10,2)';
const SALES_VALUES = { customer: 1e6, product: 5000, store: 200, sold: 2000, qty: 20, price: 9000, kind: 40 };

/** Each table's rows, and the distinct values of those of its columns that are not unique. */
const TABLES = [
  { name: 'sales', columns: SALES, placement: shardedBy('id'), rows: 1e7, distinct: SALES_VALUES },
  {
    name: 'returns',
    columns: 'sale bigint NOT NULL, customer int, reason text, refund double precision',
    placement: shardedBy('sale'),
    rows: 4e6,
    distinct: { customer: 5e5, reason: 10 },
  },
  {
    name: 'customers',
    columns: 'id int NOT NULL, name text, city text, code char(6), score double precision',
    placement: shardedBy('id'),
    rows: 1e6,
    distinct: { city: 500 },
  },
  {
    name: 'products',
    columns: 'id int NOT NULL, title text, kind text',
    placement: shardedBy('id'),
    rows: 5000,
    distinct: { kind: 40 },
  },
  {
    name: 'stores',
    columns: 'id int NOT NULL, region text, opened date',
    placement: MIRRORED,
    rows: 200,
    distinct: { region: 12 },
  },
  { name: 'notes', columns: 'sale bigint, body text', placement: stored('shard = 2'), rows: 300 },
  { name: 'clicks', columns: 'customer int, page text', placement: stored(), rows: 2e7, distinct: { page: 100 } },
  {
    name: 'all_sales',
    columns: SALES,
    placement: { kind: 'merge', members: [shardedBy('id'), REMOTE, REMOTE] },
    rows: 1e6,
    distinct: SALES_VALUES,
  },
  {
    name: 'by_year',
    columns: SALES,
    placement: { kind: 'partitioned', column: 'sold', at: '2024-01-01', members: [REMOTE, shardedBy('id')] },
    rows: 1e6,
    distinct: SALES_VALUES,
  },
  {
    name: 'all_products',
    columns: 'id int NOT NULL, title text, kind text',
    placement: { kind: 'replica', members: [REMOTE, REMOTE, MIRRORED] },
    rows: 5000,
    distinct: { kind: 40 },
  },
  { name: 'their_stores', columns: 'id int, region text', placement: { kind: 'replica', members: [REMOTE, REMOTE] } },
  { name: 'labels', columns: 'n int, label jsonb', placement: shardedBy('label'), rows: 1e5 },
  {
    name: 'days',
    columns: 'day int NOT NULL, year int, weekday int',
    placement: MIRRORED,
    rows: 73_000,
    distinct: { year: 200, weekday: 7 },
    ranges: { day: { min: 1, max: 73_000 } },
  },
  {
    name: 'visits',
    columns: 'id bigint, day int, customer int',
    placement: shardedBy('id'),
    rows: 2e7,
    distinct: { day: 1800, customer: 1e6 },
    ranges: { day: { min: 36_000, max: 37_800 } },
  },
  {
    name: 'ratings',
    columns: 'id bigint, customer int, sale bigint, stars int',
    placement: shardedBy('id'),
    rows: 1e7,
    distinct: { customer: 1e6, sale: 5e6 },
    ranges: { customer: { common: [[7, 5e6]] }, sale: { nulls: 5e6 } },
  },
  { name: 'taps', columns: 'id bigint, doc jsonb', placement: shardedBy('id'), rows: 1e7 },
];

function statistics({ whole, columns }) {
  const { rows, distinct = {}, ranges = {} } = TABLES.find(({ name }) => name === whole);
  return {
    rows,
    columns: new Map(
      columns.map(({ id, name }) => [id, { nulls: 0, distinct: distinct[name] ?? rows, ...ranges[name] }]),
    ),
  };
}

export const shop = ({ nodes = 2, down = [] as string[], moving = [] as string[] } = {}) =>
  catalogOf(TABLES, { nodes, down, moving, statistics });
