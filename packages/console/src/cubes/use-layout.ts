import { useStored } from '../use-stored.ts';
import type { Model } from './load-model.ts';
import type { Layout, Placed } from './mdx.ts';

/** Each cube keeps its own. What the cube has lost since it was stored is left out. */
export function useLayout(database: string, { cube, hierarchies, measures }: Model): [Layout, (next: Layout) => void] {
  const initial = { placed: [], measures: measures.slice(0, 1), totals: true };
  const [stored, setLayout] = useStored<Layout>(JSON.stringify(['layout', database, cube]), initial);
  const current = (field: Placed): Placed[] =>
    hierarchies
      .filter(({ id, levels }) => id === field.hierarchy.id && field.depth <= levels.length)
      .map((hierarchy) => ({ ...field, hierarchy }));
  const layout = {
    placed: stored.placed.flatMap(current),
    measures: stored.measures.flatMap(({ id }) => measures.filter((measure) => measure.id === id)),
    totals: stored.totals,
  };
  return [layout, setLayout];
}
