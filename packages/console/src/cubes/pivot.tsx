import type { SqlResult } from '@colonnade/protocol';
import type { VNode } from 'preact';
import { resultOf } from '../api.ts';
import { counted, total } from '../format.ts';
import { Check } from '../parts/check.tsx';
import { Panel, Scrolling } from '../parts/panel.tsx';
import { Empty, Waiting } from '../parts/states.tsx';
import { rowsThatFit } from '../results/grid.tsx';
import { useLoaded } from '../use-loaded.ts';
import { isNumeric } from '../values.ts';
import { type Layout, pivotQuery } from './mdx.ts';

const TOTAL = 'Total';
/** It is given the digits as text, so a large number loses none. */
const CELL = new Intl.NumberFormat('en-US', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});

interface PivotProps {
  readonly database: string;
  readonly cube: string;
  readonly layout: Layout;
  setLayout(layout: Layout): void;
}

export function Pivot({ database, cube, layout, setLayout }: PivotProps): VNode {
  const { totals } = layout;
  const sql = pivotQuery(cube, layout);
  const levels = total(layout.placed, ({ area, depth }) => (area === 'Rows' ? depth : 0));
  const choice = <Check label="Totals" on={totals} set={(on) => setLayout({ ...layout, totals: on })} />;
  return (
    <Panel title="Pivot table" aside={choice}>
      {layout.measures.length > 0 ? (
        <>
          <Answer {...{ database, sql, totals, levels }} />
          <details>
            <summary>MDX</summary>
            <pre>{sql}</pre>
          </details>
        </>
      ) : (
        <Empty title="Choose a measure" />
      )}
    </Panel>
  );
}

function Answer(props: { database: string; sql: string; totals: boolean; levels: number }): VNode {
  const { database, sql, totals, levels } = props;
  const loaded = useLoaded(`${totals} ${sql}`, (signal) =>
    resultOf({ database, sql, mdx: { totals }, maxRows: 2000 }, signal),
  );
  return (
    <Waiting for={loaded}>
      {(result) =>
        result.rows.length > 0 ? <Cells {...{ result, levels, totals }} /> : <Empty title="No facts match" />
      }
    </Waiting>
  );
}

/** The first `levels` columns name each row's members. */
function Cells({ result, levels, totals }: { result: SqlResult; levels: number; totals: boolean }): VNode {
  const { columns, truncated } = result;
  const rows = rowsThatFit(result);
  const repeats = (row: number, level: number): boolean =>
    rows[row - 1]?.slice(0, level + 1).every((name, at) => name === rows[row]?.[at]) ?? false;
  // A member may have the same name, but a total comes first among the rows that it sums.
  const isTotal = (values: readonly (string | null)[], row: number): boolean =>
    totals && values.slice(0, levels).some((name, at) => name === TOTAL && !repeats(row, at - 1));
  const heading = (name: string | null, row: number, at: number): VNode => (
    <th key={at} scope="row" class="label" style={{ '--at': at }}>
      <span class={repeats(row, at) ? 'quiet' : undefined}>{name ?? <i class="quiet">NULL</i>}</span>
    </th>
  );
  const cell = (text: string | null, at: number): VNode => (
    <td key={at} class="number" title={text ?? undefined}>
      {text !== null && isNumeric(columns[at]?.type ?? '') ? CELL.format(text as `${number}`) : text}
    </td>
  );
  return (
    <Scrolling label="Cells">
      <table class="grid pivot" style={{ '--levels': levels }}>
        <thead>
          <tr>
            {columns.map(({ name }, at) => (
              <th key={at} scope="col" class={at < levels ? 'label' : 'number'} style={{ '--at': at }}>
                {name.replaceAll(' / ', '\n')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((values, row) => (
            <tr key={row} class={isTotal(values, row) ? 'total' : undefined}>
              {values.map((value, at) => (at < levels ? heading(value, row, at) : cell(value, at)))}
            </tr>
          ))}
        </tbody>
      </table>
      {(truncated || rows.length < result.rows.length) && (
        <p class="notice">Only {counted(rows.length, 'row')} are shown. A filter leaves fewer.</p>
      )}
    </Scrolling>
  );
}
