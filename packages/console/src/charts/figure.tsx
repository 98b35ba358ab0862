import { type PlotOptions, plot } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A drawing by Observable Plot, as wide as its place. */
export function Figure({ title, options }: { title: string; options(width: number): PlotOptions }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const drawing = plot({ width, ...options(width) });
    // The page's policy forbids an inline style sheet, so charts.css has these rules.
    drawing.querySelector('style')?.remove();
    frame.current?.replaceChildren(drawing);
  });
  return <div ref={frame} class="chart" role="img" aria-label={title} />;
}
