import type { Evaluator } from '@colonnade/catalog';
import { native } from './addon.ts';
import { kernelError } from './duckdb/errors.ts';
import { hashColumns } from './few-keys.ts';
import { chunkOfValues } from './values.ts';

export const EVALUATOR: Evaluator = {
  findFunction(name, types) {
    const found = native((addon) => addon.findFunction(name, types));
    if (!found) return undefined;
    const { type, call } = found;
    return {
      type,
      call(...values) {
        try {
          return call(...values);
        } catch (error) {
          throw kernelError(error);
        }
      },
    };
  },
  hashKeys: (types, keys) => hashColumns(types, chunkOfValues(types, keys).columns, keys.length),
};
