import { Presets, SingleBar } from 'cli-progress';

/** Draws only on a terminal, and leaves nothing behind. */
export function progressBar(caption = '{eta_formatted} left'): SingleBar {
  const format = `{bar} {percentage}% | ${caption}`;
  // Line wrapping stays on, since Ctrl-C would leave the terminal without it.
  return new SingleBar({ format, clearOnComplete: true, linewrap: true, barsize: 24 }, Presets.shades_classic);
}

export function startProgress(total: number, caption?: string, values: object = {}): SingleBar {
  const bar = progressBar(caption);
  bar.start(total, 0, values);
  return bar;
}
