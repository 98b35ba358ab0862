// From the rows of a result to what Observable Plot draws.
import type { SqlResult } from '@colonnade/protocol';
import { axisX, axisY, barX, dot, gridX, gridY, line, type PlotOptions, ruleX, ruleY } from '@observablehq/plot';
import { short } from '../format.ts';
import { isMoment, isNumeric, millisecondsOf } from '../values.ts';

export const KINDS = ['Bars', 'Line', 'Points'] as const;

const BAR_HEIGHT = 20;
const CHARACTER_WIDTH = 7;
const DAY_MS = 86_400_000;
/** Beyond it, the dots of a line are drawn small. */
const FEW_POINTS = 60;

export interface Point {
  readonly row: number;
  readonly label: string;
  /** Along the x axis. It and `value` are NaN for a NULL or an infinity. */
  readonly place: number;
  readonly value: number;
  readonly title: string;
}

const finite = (text: string | null | undefined, read: (text: string) => number): number => {
  const number = typeof text === 'string' ? read(text) : Number.NaN;
  return Number.isFinite(number) ? number : Number.NaN;
};

/** Numbers and moments are placed by their value, and other labels in the order of the rows. */
export function pointsOf({ columns, rows }: SqlResult, x: number, y: number): Point[] {
  const type = columns[x]?.type ?? '';
  const read = isNumeric(type) ? Number : isMoment(type) ? millisecondsOf : undefined;
  return rows.map((values, row) => ({
    row,
    label: values[x] ?? 'NULL',
    place: read ? finite(values[x], read) : row,
    value: finite(values[y], Number),
    title: `${values[x] ?? 'NULL'}: ${values[y] ?? 'NULL'}`,
  }));
}

const cut = (label = '', most: number): string => {
  const text = label.replaceAll('\n', ' ');
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
};

/** They lie on their sides, so each has its label however many there are. */
export function bars(points: readonly Point[], width: number): PlotOptions {
  const longest = Math.max(...points.map(({ label }) => label.length));
  const characters = Math.min(longest, Math.floor((0.4 * width) / CHARACTER_WIDTH));
  const ticks = width / 90;
  return {
    height: 36 + BAR_HEIGHT * points.length,
    marginTop: 28,
    marginBottom: 8,
    marginLeft: 24 + CHARACTER_WIDTH * characters,
    x: { type: 'linear', nice: true, zero: true },
    y: { type: 'band', domain: points.map(({ row }) => row), padding: 0.25 },
    marks: [
      gridX({ ticks }),
      axisX({ anchor: 'top', label: null, ticks, tickSize: 0, tickFormat: short }),
      axisY({ label: null, tickSize: 0, tickFormat: (row: number) => cut(points[row]?.label, characters) }),
      barX(points, { x: 'value', y: 'row', title: 'title', rx: 2 }),
      ruleX([0]),
    ],
  };
}

/** A line breaks at a point that has no value. */
export function series(points: readonly Point[], type: string, joined: boolean, width: number): PlotOptions {
  const placed = points.filter(({ place }) => !Number.isNaN(place)).toSorted((a, b) => a.place - b.place);
  const channels = { x: 'place', y: 'value' };
  return {
    height: 320,
    marginLeft: 52,
    marginRight: 36,
    marginBottom: 40,
    x: { label: null, inset: 8, ...xScale(placed, type, Math.floor(width / 100)) },
    y: { type: 'linear', nice: true, zero: true },
    marks: [
      gridY({ ticks: 5 }),
      axisY({ label: null, ticks: 5, tickSize: 0, tickFormat: short }),
      ruleY([0]),
      joined ? line(placed, channels) : null,
      dot(placed, {
        ...channels,
        title: 'title',
        fill: 'currentColor',
        r: placed.length > FEW_POINTS && joined ? 1.5 : 3,
      }),
    ],
  };
}

function xScale(points: readonly Point[], type: string, ticks: number): PlotOptions['x'] {
  if (isNumeric(type)) return { type: 'linear', ticks, tickFormat: (value: number) => `${value}` };
  if (!isMoment(type)) {
    const rows = points.map(({ row }) => row).filter((row) => row % Math.ceil(points.length / ticks) === 0);
    return { type: 'linear', ticks: rows, tickFormat: (row: number) => cut(points[row]?.label, 12) };
  }
  const days = ((points.at(-1)?.place ?? 0) - (points[0]?.place ?? 0)) / DAY_MS;
  if (type === 'date') return { type: 'utc', ticks: days < ticks ? 'day' : ticks };
  if (type.startsWith('timestamp')) return { type: 'utc', ticks };
  return { type: 'utc', ticks, tickFormat: '%H:%M:%S' };
}
