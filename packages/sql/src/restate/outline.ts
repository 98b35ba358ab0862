import type { CollateClause, ColumnRef, JoinExpr, RangeVar, TypeName } from 'libpg-query';
import { parseTree } from '../parse/grammar.ts';
import { bodyIf, stringsOf } from '../parse/tree.ts';

/** The parts of a parse tree that have names in them. */
export interface Named {
  readonly references: ColumnRef[];
  readonly types: TypeName[];
  readonly collations: CollateClause[];
  readonly tables: RangeVar[];
  readonly joins: JoinExpr[];
  /** Of the items of FROM, and of WITH. */
  readonly aliases: Set<string>;
  /** Of the items of select lists. */
  readonly labels: Set<string>;
  /** Those that no table qualifies. */
  readonly bare: Set<string>;
}

export const partsOf = ({ fields = [] }: ColumnRef): (string | undefined)[] =>
  fields.map((field) => bodyIf(field, 'String')?.sval);

export function namedIn(text: string): Named {
  const named: Named = {
    references: [],
    types: [],
    collations: [],
    tables: [],
    joins: [],
    aliases: new Set(),
    labels: new Set(),
    bare: new Set(),
  };
  const visit = (key: string, value: unknown): void => {
    if (key === 'aliasname' || key === 'ctename') named.aliases.add(String(value));
    if (typeof value !== 'object' || value === null) return;
    if (key === 'ColumnRef') named.references.push(value);
    if (key === 'typeName') named.types.push(value);
    if (key === 'CollateClause') named.collations.push(value);
    if (key === 'RangeVar') named.tables.push(value);
    if (key === 'JoinExpr') named.joins.push(value);
    if (key === 'ResTarget' && 'name' in value) named.labels.add(String(value.name));
    for (const [own, child] of Object.entries(value)) visit(own, child);
  };
  visit('', parseTree(text));
  // A join's alias qualifies the columns of both its sides.
  const hasAlias = named.joins.some(({ alias }) => alias);
  const bare = named.references
    .map(partsOf)
    .flatMap((parts) => (parts.length === 1 || hasAlias ? (parts.at(-1) ?? []) : []));
  for (const name of [...bare, ...named.joins.flatMap(({ usingClause }) => stringsOf(usingClause))])
    named.bare.add(name);
  return named;
}
