import type { Collation, DefinedCollation, SqlType } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { collationOf, orderingLocale, type TableName } from '@colonnade/sql';
import type { BindingContext, NameContext } from '../session/contexts.ts';
import { schemasToSearch } from './lookup.ts';
import { SYSTEM_SCHEMAS } from './search-path.ts';

/** Those that users have defined in this database. */
export function collationsIn({ state, database }: NameContext): DefinedCollation[] {
  return [...state.collations.values()].filter(({ schema }) => state.schemas.get(schema)?.database === database.id);
}

export function lookUpCollation(context: NameContext, name: TableName): DefinedCollation | undefined {
  if (SYSTEM_SCHEMAS.includes(name.schema ?? '')) return undefined;
  const namesakes = collationsIn(context).filter((collation) => collation.name === name.name);
  return schemasToSearch(context, name).flatMap(({ id }) => namesakes.filter(({ schema }) => schema === id))[0];
}

export function collationMarked(context: NameContext, mark: Collation | undefined): DefinedCollation | undefined {
  return mark?.includes('=') ? collationsIn(context).find((collation) => collation.mark === mark) : undefined;
}

/** For a key of PARTITION BY RANGE. Rows are routed and partitions pruned by code point. */
export function checkBoundsInCodeOrder({ environment }: BindingContext, type: SqlType): void {
  if (orderingLocale(type, collationOf(type), environment))
    throw unsupported("partitioning by ranges under a locale's collation", { hint: 'Give the column COLLATE "C".' });
}
