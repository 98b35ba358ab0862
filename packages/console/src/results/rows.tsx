import type { SqlResult } from '@colonnade/protocol';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { canChart, ResultChart } from '../charts/result-chart.tsx';
import { count, counted, duration } from '../format.ts';
import { Check } from '../parts/check.tsx';
import { Badge } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { MAX_ROWS } from '../sql/ask.ts';
import { download } from './download.ts';
import { Grid, hasLongValues } from './grid.tsx';
import { type Order, sorted } from './sort.ts';

/** A wider result needs all the room, so its chart waits to be asked for. */
const MAX_CHARTED_COLUMNS = 3;

/** The grid, the chart and the download all have the rows in one order. */
export function Rows({ result: given }: { result: SqlResult }): VNode {
  const { columns, rows, truncated, milliseconds } = given;
  const isLong = useMemo(() => hasLongValues(given), [given]);
  const [order, setOrder] = useState<Order>();
  const [wrapped, setWrapped] = useState(false);
  const [charted, setCharted] = useState(columns.length <= MAX_CHARTED_COLUMNS && !isLong);
  const result = useMemo(() => (order ? sorted(given, order) : given), [given, order]);
  const limit =
    rows.length < MAX_ROWS ? 'The results of a run are cut at 8 MB' : `A result is cut at ${count(MAX_ROWS)} rows`;
  const controls = (
    <>
      {truncated && <Badge tone="warning">There are more rows</Badge>}
      <span class="quiet" role="status">
        {counted(rows.length, 'row')} in {duration(milliseconds)}
      </span>
      {isLong && <Check label="Wrap" on={wrapped} set={setWrapped} />}
      {canChart(result) && <Check label="Chart" on={charted} set={setCharted} />}
      {rows.length > 0 && (
        <button type="button" onClick={() => download(result)}>
          Download CSV
        </button>
      )}
    </>
  );
  return (
    <div class="beside">
      <Panel title="Result" aside={controls}>
        <Grid {...{ result, order, setOrder, wrapped }} />
        {truncated && (
          <p class="notice">
            {limit}. {rows.length > 0 ? 'Only these rows are sorted and downloaded.' : 'Not even the first row fits.'}{' '}
            For all of them, use psql or colonnade sql.
          </p>
        )}
      </Panel>
      {charted && canChart(result) && <ResultChart result={result} />}
    </div>
  );
}
