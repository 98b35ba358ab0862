// An aggregate that a user defines steps through its group's list. The step is an expression over two variables.
import { type Definition, define } from '../definition.ts';

export const FOLD = 'fold';
/** It skips NULLs, and the first item that is left is the first state. */
export const FOLD_FROM_FIRST = 'fold from first';
export const FOLD_STATE = 'fold state';
export const FOLD_ITEM = 'fold item';

const entry = (key: string, parameters: string, kernel: string): Definition =>
  define(`${key}(${parameters}): any`, { key, kernel, internal: true, takesNull: true, slow: true });

// The kernel's state has the type of its list's items, so each is a pair of the two.
const pairs = (list: string, state: string): string =>
  `list_transform(${list}, lambda e: {'state': ${state}, 'item': e})`;
const step = (hole: string): string => `lambda folded, added: {'state': (${hole})::$T, 'item': added['item']}`;

export const FOLDS: readonly Definition[] = [
  entry(
    FOLD,
    'anyarray, any, any',
    `list_reduce(${pairs('coalesce($1, [])', 'NULL::$T')}, ${step('$3')}, {'state': ($2)::$T, 'item': NULL})['state']`,
  ),
  entry(
    FOLD_FROM_FIRST,
    'anyarray, any',
    `list_reduce(${pairs('nullif(list_filter($1, lambda e: e IS NOT NULL), [])', 'e')}, ${step('$2')})['state']`,
  ),
  entry(FOLD_STATE, '', "(folded['state'])"),
  entry(FOLD_ITEM, '', "(added['item'])"),
];
