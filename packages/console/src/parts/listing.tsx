import type { ComponentChildren, VNode } from 'preact';

export interface ListingColumn<Row> {
  readonly title: string;
  readonly class?: 'name' | 'number' | 'wide';
  cell(row: Row): ComponentChildren;
}

interface ListingProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly ListingColumn<Row>[];
  /** Keeps the focus on its row when the list is refreshed. */
  keyOf(row: Row): string | number;
}

/** Narrow columns get all that they need first, and the others wrap in what is left. So no font pushes one out of sight. */
const trackOf = (wide: boolean): string => (wide ? 'minmax(var(--wide), auto)' : 'minmax(var(--narrow), max-content)');

export function Listing<Row>({ rows, columns, keyOf }: ListingProps<Row>): VNode {
  return (
    <div class="listing">
      <table style={{ gridTemplateColumns: columns.map((column) => trackOf(column.class === 'wide')).join(' ') }}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" class={column.class}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map((column) => (
                <td key={column.title} class={column.class}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
