// Stored SQL keeps the text that it was written in, with what its names meant then. To show it is to write those
// names as they are now, so that the text means the same under the reader's search path, here and in PostgreSQL.
import type { NamedColumn, SqlType, WrittenSql } from '@colonnade/catalog';
import { quoteText } from '@colonnade/protocol';
import { type BindContext, type NameUse, writtenIn } from '../bind/context.ts';
import { formatValue, parseValue, unlessItFails } from '../functions/index.ts';
import { quoteIfNeeded } from '../parse/keywords.ts';
import { stringsOf } from '../parse/tree.ts';
import { Edits } from './edits.ts';
import { type Named, namedIn, partsOf } from './outline.ts';

export interface CurrentName {
  readonly schema: string;
  readonly name: string;
  /** The name alone finds it. */
  readonly visible: boolean;
  /** Of a table. */
  readonly columns?: readonly NamedColumn[];
}

/** By the id of a table, a type, a function or a sequence. */
export type CurrentNames = (id: number) => CurrentName;

export const spelled = ({ schema, name, visible }: CurrentName): string =>
  visible ? quoteIfNeeded(name) : `${quoteIfNeeded(schema)}.${quoteIfNeeded(name)}`;

export interface Restating {
  readonly edits: Edits;
  readonly named: Named;
  readonly uses: readonly NameUse[];
  /** The tokens whose new name may change that of an output. */
  readonly renamed: Set<number>;
}

type Bind = (context: BindContext) => unknown;

/** Binds `text`, and restates its types, its functions and the constants that its time zone gave their meaning. */
export function restateTerms(
  text: string,
  written: Omit<WrittenSql, 'sql'>,
  bind: Bind,
  context: BindContext,
  names: CurrentNames,
): Restating {
  const restating = { edits: new Edits(text), named: namedIn(text), uses: [] as NameUse[], renamed: new Set<number>() };
  const { edits, named, uses, renamed } = restating;
  bind({
    ...writtenIn(written, context),
    parameters: [],
    defining: true,
    onName: (use, own) => void (own === text && uses.push(use)),
    onStringTyped(value, type, own, location) {
      const instant = own === text ? withZone(value, type, written.timeZone ?? 'UTC') : undefined;
      if (instant) edits.replaceName(location, 1, quoteText(instant));
    },
  });
  const rename = (location: number | undefined, parts: readonly string[], id: number): void => {
    edits.replaceName(location, parts.length, spelled(names(id)));
    if (names(id).name !== parts.at(-1)) renamed.add(edits.at(location));
  };
  const meant = (parts: readonly string[], isOfKind: (id: number) => unknown): number | undefined =>
    written.types?.find(({ schema, name, type }) => name === parts.at(-1) && schema === parts.at(-2) && isOfKind(type))
      ?.type;
  for (const { names: own, location } of named.types) {
    const id = meant(stringsOf(own), (type) => context.types?.get(type));
    if (id !== undefined) rename(location, stringsOf(own), id);
  }
  for (const { collname = [], location } of named.collations) {
    const id = meant(stringsOf(collname), (type) => context.types?.getCollation?.(type));
    const keyword = edits.at(location);
    if (id !== undefined) edits.replace(keyword + 1, keyword + 2 * collname.length - 1, spelled(names(id)));
  }
  for (const use of uses) if (use.kind === 'function') rename(use.tree.location, stringsOf(use.tree.funcname), use.id);
  for (const use of uses) {
    if (use.kind === 'parameter') {
      edits.replaceName(use.location, 2, `$${use.position}`);
      renamed.add(edits.at(use.location));
    }
    if (use.kind !== 'relation') continue;
    edits.replaceName(use.location, 1, quoteText(spelled(names(use.id))) + (use.isCast ? '' : '::regclass'));
  }
  return restating;
}

const FAR_ZONE = 'Pacific/Kiritimati';

/** Undefined for a constant that means the same in every zone. */
function withZone(value: string, type: SqlType, zone: string): string | undefined {
  if (type.kind !== 'timestamptz') return undefined;
  const [own, ...others] = [zone, 'UTC', FAR_ZONE].map((name) => unlessItFails(() => parseValue(value, type, name)));
  return own === undefined || own === null || others.every((other) => other === own)
    ? undefined
    : formatValue(own, type, 'UTC');
}

/** For an expression over one table's columns. `columns` has the present name for each name in it. */
export function restateExpression(
  written: WrittenSql,
  columns: ReadonlyMap<string, string>,
  bind: Bind,
  context: BindContext,
  names: CurrentNames,
): string {
  const prefix = 'SELECT ';
  const { edits, named } = restateTerms(
    prefix + written.sql,
    written,
    (binding) => unlessItFails(() => bind(binding)),
    context,
    names,
  );
  for (const reference of named.references) {
    const parts = partsOf(reference);
    const now = columns.get(parts.at(-1) ?? '');
    if (now !== undefined && (parts.length > 1 || now !== parts[0]))
      edits.replaceName(reference.location, parts.length, quoteIfNeeded(now));
  }
  return edits.toString().slice(prefix.length);
}
