import { axisY, gridY, line, type PlotOptions, ruleY } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { select } from '../api.ts';
import { Figure } from '../charts/figure.tsx';
import { short, size } from '../format.ts';
import { Panel } from '../parts/panel.tsx';
import { useLoaded } from '../use-loaded.ts';

const REFRESH_MS = 2000;
/** The charts widen from the first to the second. */
const [LEAST_MS, KEPT_MS] = [10_000, 600_000];
/** As many as charts.css has. */
const COLOURS = 8;

interface Reading {
  readonly node: string;
  readonly cpu_seconds: number;
  readonly memory_bytes: number;
  readonly queries: number;
  readonly sent_bytes: number;
}

interface Sample {
  readonly at: number;
  readonly readings: readonly Reading[];
}

interface Measure {
  readonly title: string;
  readonly column: Exclude<keyof Reading, 'node'>;
  /** The column counts from the node's start, and the chart shows its growth in a second. */
  readonly isRate: boolean;
  /** The axis reaches at least this far, so that an idle cluster looks idle. */
  readonly least: number;
  format(value: number): string;
}

const MEASURES: readonly Measure[] = [
  { title: 'Cores busy', column: 'cpu_seconds', isRate: true, least: 1, format: short },
  { title: 'Memory', column: 'memory_bytes', isRate: false, least: 0, format: size },
  { title: 'Queries', column: 'queries', isRate: false, least: 4, format: short },
  { title: 'Sent each second', column: 'sent_bytes', isRate: true, least: 1e6, format: size },
];

/** Each node's load since the view was opened. */
export function LoadCharts({ database, nodes }: { database: string; nodes: readonly string[] }): VNode {
  const kept = useRef<readonly Sample[]>([]);
  const sample = async (signal: AbortSignal): Promise<readonly Sample[]> => {
    const readings = await select<Reading>({ database, sql: 'SELECT * FROM sys.node_load' }, signal);
    const at = Date.now();
    kept.current = [...kept.current.filter((old) => old.at > at - KEPT_MS), { at, readings }];
    return kept.current;
  };
  const { value: samples = [] } = useLoaded(database, sample, REFRESH_MS);
  const legend = nodes.map((node, at) => (
    <span key={node} class={`legend series-${at % COLOURS}`}>
      {node}
    </span>
  ));
  return (
    <Panel title="Load" aside={legend}>
      <div class="load">
        {MEASURES.map((measure) => (
          <div key={measure.title}>
            <h3>{measure.title}</h3>
            <Figure title={measure.title} options={() => plotOf(measure, samples, nodes)} />
          </div>
        ))}
      </div>
    </Panel>
  );
}

/** NaN, which breaks the line, where the node did not answer or has restarted. */
function valuesOf({ column, isRate }: Measure, samples: readonly Sample[], node: string): [number, number][] {
  const read = ({ readings }: Sample): number => readings.find((one) => one.node === node)?.[column] ?? Number.NaN;
  return samples.map((sample, at) => {
    const before = samples[at - 1] ?? sample;
    const value = isRate ? (1000 * (read(sample) - read(before))) / (sample.at - before.at) : read(sample);
    return [sample.at, value >= 0 ? value : Number.NaN];
  });
}

function plotOf(measure: Measure, samples: readonly Sample[], nodes: readonly string[]): PlotOptions {
  const lines = nodes.map((node) => valuesOf(measure, samples, node));
  const most = lines.flat().reduce((top, [, value]) => Math.max(top, value || 0), measure.least);
  const end = samples.at(-1)?.at ?? Date.now();
  const start = Math.min(samples[0]?.at ?? end, end - LEAST_MS);
  return {
    height: 140,
    marginTop: 10,
    marginLeft: 56,
    marginRight: 28,
    marginBottom: 24,
    x: { type: 'time', domain: [start, end], ticks: 2, tickFormat: '%H:%M:%S' },
    y: { domain: [0, most || 1], nice: 2 },
    marks: [
      gridY({ ticks: 2 }),
      axisY({ ticks: 2, tickSize: 0, tickFormat: measure.format }),
      ruleY([0]),
      lines.map((values, at) => line(values, { className: `series-${at % COLOURS}` })),
    ],
  };
}
