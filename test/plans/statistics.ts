import { Choices } from '../fuzz/choices.ts';

/** Made-up statistics, from tiny to huge, under which a few rows get the plans that large tables would. */
export function randomStatistics(seed: number) {
  const choose = new Choices(seed);
  const known = new Map();
  return (table) => {
    if (!known.has(table.id)) {
      const rows = choose.of([1e8, 1e7, 1e6, 1e5, 1000]);
      const distinct = () => Math.min(rows, choose.of([2, 30, 30, 3000, 1e5, rows]));
      const columns = new Map(table.columns.map(({ id }) => [id, { nulls: 0, distinct: distinct() }]));
      known.set(table.id, { rows, columns });
    }
    return known.get(table.id);
  };
}
