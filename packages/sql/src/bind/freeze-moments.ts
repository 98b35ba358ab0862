// In SQL that the catalog keeps, `'now'` and its kin mean the moment at which it was written.

import { type SqlType, UNKNOWN } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Environment } from '../functions/environment.ts';
import { coerce, elementOf, formatValue, literal } from '../functions/index.ts';
import { categoryOf } from '../functions/types/categories.ts';
import type { BindContext } from './context.ts';
import { replaceConstants } from './replace-constants.ts';
import { constantOf } from './terms.ts';

const MOMENT = /\b(?:now|today|tomorrow|yesterday)\b/gi;

/** Gives `sql` with the values of those constants in their place. `bind` binds it, or a text that ends with it. */
export function freezeMoments(sql: string, context: BindContext, bind: (context: BindContext) => unknown): string {
  if (!sql.match(MOMENT)) return sql;
  return replaceConstants(sql, context, bind, (value, type) => {
    const element = elementOf(type);
    if (categoryOf(element) !== 'D' || !value.match(MOMENT)) return undefined;
    const freeze = (item: string): string =>
      item.match(MOMENT) ? momentText(item, element, context.environment) : item;
    return type.kind === 'array' ? value.replace(/[^{},"]+/g, freeze) : freeze(value);
  });
}

function momentText(written: string, type: SqlType, environment: Environment): string {
  const moment = coerce(literal(UNKNOWN, written), type, 'explicit', environment);
  return formatValue(present(constantOf(moment)?.value), type, 'UTC');
}
