import { ColonnadeError } from '@colonnade/protocol';

/** docs/reference/cubes.md states these. They keep MDX within the stack, and its evaluation within moments. */
export const CUBE_LIMITS = {
  characters: { most: 1_000_000, code: '54000', of: 'characters' },
  brackets: { most: 64, code: '54001', of: 'levels of parentheses and braces' },
  nesting: { most: 128, code: '54001', of: 'levels of operators and functions, with its formulas expanded' },
  recursion: { most: 1000, code: '54001', of: 'levels of formulas within one another' },
  hierarchies: { most: 24, code: '54001', of: 'hierarchies' },
  levels: { most: 30, code: '54001', of: 'levels' },
  grains: { most: 1024, code: '54001', of: 'combinations of levels' },
  passes: { most: 64, code: '54001', of: 'passes over the facts' },
  filterTuples: { most: 10_000, code: '54000', of: 'tuples in a slicer or a sub-select' },
  tuples: { most: 250_000, code: '54000', of: 'tuples in one set, or groups in one pass' },
  cells: { most: 1_000_000, code: '54000', of: 'cells' },
  columns: { most: 1600, code: '54011', of: 'tuples on COLUMNS' },
  steps: { most: 10_000_000, code: '54000', of: 'steps of evaluation' },
  holdings: { most: 10_000, code: '54000', of: 'combinations of distributing members' },
} as const;

export function checkCubeLimit(limit: keyof typeof CUBE_LIMITS, amount: number, position?: number): void {
  const { most, code, of } = CUBE_LIMITS[limit];
  if (amount > most) throw new ColonnadeError(code, `an MDX query can have at most ${most} ${of}`, { position });
}
