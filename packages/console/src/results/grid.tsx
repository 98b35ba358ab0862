import type { SqlResult } from '@colonnade/protocol';
import type { VNode } from 'preact';
import { count } from '../format.ts';
import { Scrolling } from '../parts/panel.tsx';
import { Empty } from '../parts/states.tsx';
import { isNumeric } from '../values.ts';
import { nextOrder, type Order } from './sort.ts';

/** More would stall the page. */
const MAX_CELLS = 50_000;
/** Fewer characters than fill a column, and more. */
const [SHORT, OVERFLOWING] = [30, 200];

const isLong = (value: string | null): value is string =>
  value !== null && (value.length > SHORT || value.includes('\n'));

export const hasLongValues = ({ rows }: SqlResult): boolean => rows.some((row) => row.some(isLong));

export function rowsThatFit({ columns, rows }: SqlResult): SqlResult['rows'] {
  return rows.slice(0, Math.ceil(MAX_CELLS / columns.length));
}

interface GridProps {
  readonly result: SqlResult;
  readonly order: Order | undefined;
  /** Otherwise each row is one line. */
  readonly wrapped: boolean;
  setOrder(order: Order | undefined): void;
}

export function Grid({ result, order, wrapped, setOrder }: GridProps): VNode {
  const { columns, rows, truncated } = result;
  const classes = columns.map(({ type }) => (isNumeric(type) ? 'number' : undefined));
  const shown = rowsThatFit(result);
  const content = (value: string | null): VNode | string => {
    if (!isLong(value)) return value ?? <i class="quiet">NULL</i>;
    if (wrapped) return <div class="long wrapped">{value}</div>;
    return <div class="long">{value.slice(0, OVERFLOWING).replaceAll('\n', '↵')}</div>;
  };
  return (
    <Scrolling label="Rows">
      <table class="grid">
        <thead>
          <tr>
            {columns.map(({ name, type }, at) => (
              <th key={at} scope="col" class={classes[at]} aria-sort={order?.column === at ? order.way : undefined}>
                <button type="button" class="link" title="Sort" onClick={() => setOrder(nextOrder(order, at))}>
                  {name} <small>{type}</small>
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, number) => (
            <tr key={number}>
              {row.map((value, at) => (
                <td key={at} class={classes[at]}>
                  {content(value)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && !truncated && <Empty title="No rows" />}
      {shown.length < rows.length && <p class="notice">Of so wide a result, {count(shown.length)} rows are shown.</p>}
    </Scrolling>
  );
}
