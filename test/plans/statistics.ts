import { SLOT_COUNT } from '@colonnade/catalog';
import { Choices } from '../fuzz/choices.ts';

/** Made-up statistics, from tiny to huge, under which a few rows get the plans that large tables would. */
export function randomStatistics(seed: number) {
  const choose = new Choices(seed);
  const skew = new Choices(-seed);
  const known = new Map();
  return (table) => {
    if (!known.has(table.id)) {
      const rows = choose.of([1e8, 1e7, 1e6, 1e5, 1000]);
      const distinct = () => Math.min(rows, choose.of([2, 30, 30, 3000, 1e5, rows]));
      const heavy = () => {
        const [third, share] = [skew.of([0, 1, 2, 3]), skew.of([0.2, 0.5])];
        const slots = [...Array(SLOT_COUNT).keys()].filter((slot) => slot % 3 === third);
        return { nulls: rows * skew.of([0, 0, 0.2]), common: slots.map((slot) => [slot, rows * share]) };
      };
      const columns = new Map(table.columns.map(({ id }) => [id, { distinct: distinct(), ...heavy() }]));
      known.set(table.id, { rows, columns });
    }
    return known.get(table.id);
  };
}
