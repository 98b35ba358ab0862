import type { SqlResult } from '@colonnade/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, counted } from '../format.ts';
import { Choice } from '../parts/choice.tsx';
import { Panel, Scrolling } from '../parts/panel.tsx';
import { isMoment, isNumeric } from '../values.ts';
import { Figure } from './figure.tsx';
import { bars, KINDS, pointsOf, series } from './result-plots.ts';

/** More rows by a number are taken for a curve. */
const MAX_NUMBERED_BARS = 40;

export function canChart({ columns, rows }: SqlResult): boolean {
  return rows.length > 1 && columns.length > 1 && columns.some(({ type }) => isNumeric(type));
}

export function ResultChart({ result }: { result: SqlResult }): VNode {
  const { columns, rows, truncated } = result;
  const numbers = columns.flatMap(({ type }, at) => (isNumeric(type) ? at : []));
  const [x, setX] = useState([...columns.keys()].find((at) => !numbers.includes(at)) ?? 0);
  const [y, setY] = useState(numbers.find((at) => at !== x) ?? x);
  const [chosen, choose] = useState<number>();
  const type = columns[x]?.type ?? '';
  const isCurve = isMoment(type) || (isNumeric(type) && rows.length > MAX_NUMBERED_BARS);
  const kind = KINDS[chosen ?? Number(isCurve)] ?? 'Bars';
  const names = columns.map(({ name }) => name);
  const points = pointsOf(result, x, y);
  const undrawn = points.filter(({ place, value }) => Number.isNaN(kind === 'Bars' ? value : place + value)).length;
  const notes = [
    truncated && `This shows only the first ${count(rows.length)} rows of the result.`,
    undrawn > 0 && `Not drawn, for a NULL or an infinity: ${counted(undrawn, 'row')}.`,
    kind !== 'Bars' && type.endsWith('with time zone') && 'Times are in UTC.',
  ].filter(Boolean);
  const choices = (
    <>
      <Choice label="Kind" options={KINDS} chosen={KINDS.indexOf(kind)} choose={choose} />
      <Choice
        label="Show"
        options={numbers.map((at) => names[at] ?? '')}
        chosen={numbers.indexOf(y)}
        choose={(at) => setY(numbers[at] ?? y)}
      />
      <Choice label="By" options={names} chosen={x} choose={setX} />
    </>
  );
  return (
    <Panel title="Chart" aside={choices}>
      <Scrolling label="Drawing">
        <Figure
          title={`${names[y]} by ${names[x]}`}
          options={(width) => (kind === 'Bars' ? bars(points, width) : series(points, type, kind === 'Line', width))}
        />
      </Scrolling>
      {notes.length > 0 && <p class="notice">{notes.join(' ')}</p>}
    </Panel>
  );
}
