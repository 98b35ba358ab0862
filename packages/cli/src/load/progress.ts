import { Presets, SingleBar } from 'cli-progress';

/** Draws only on a terminal, and leaves nothing behind. */
export function startProgress(rows: number): SingleBar {
  const format = '{bar} {percentage}% | {value} of {total} rows | {eta_formatted} left';
  // Line wrapping stays on, since Ctrl-C would leave the terminal without it.
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, barsize: 24 }, Presets.shades_classic);
  bar.start(rows, 0);
  return bar;
}
