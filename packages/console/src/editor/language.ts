import { type Completion, ifNotIn } from '@codemirror/autocomplete';
import { PostgreSQL, type SQLNamespace, sql } from '@codemirror/lang-sql';
import type { Extension } from '@codemirror/state';
import type { Relation } from './load-relations.ts';

/** How many characters on each side of the cursor are searched for tables' names. */
const NEAR = 5000;

const optionOf = ({ name, quoted }: Pick<Relation, 'name' | 'quoted'>, detail: string): Completion => ({
  label: name,
  apply: quoted,
  detail,
  boost: 1,
});

/** The library reads a bare dot in a key as a separator. */
const keyOf = (name: string): string => name.replaceAll('.', '\\.');

function namespaceOf(relations: readonly Relation[]): SQLNamespace {
  const entryOf = (relation: Relation): [string, SQLNamespace] => [
    keyOf(relation.name),
    { self: optionOf(relation, 'table'), children: relation.columns.map((column) => optionOf(column, column.type)) },
  ];
  const schemas = Map.groupBy(relations, ({ schema }) => schema);
  return Object.fromEntries([...schemas].map(([name, own]) => [keyOf(name), Object.fromEntries(own.map(entryOf))]));
}

/** The library completes a column only after its table's name and a dot. This offers those of every table in the text. */
function bareColumns(relations: readonly Relation[]): Extension {
  return PostgreSQL.language.data.of({
    autocomplete: ifNotIn(['String', 'QuotedIdentifier', 'LineComment', 'BlockComment'], (context) => {
      const word = context.matchBefore(/[.\p{L}\d_]*/u);
      if (!word || word.text.includes('.') || (word.text === '' && !context.explicit)) return null;
      const near = context.state.sliceDoc(Math.max(0, context.pos - NEAR), context.pos + NEAR);
      const words = new Set(near.toLowerCase().match(/[\p{L}\d_]+/gu));
      const columns = relations.flatMap(({ name, columns }) => (words.has(name.toLowerCase()) ? columns : []));
      return { from: word.from, options: columns.map((column) => optionOf(column, column.type)) };
    }),
  });
}

/** PostgreSQL's SQL, with completion of these tables and their columns. */
export function languageWith(relations: readonly Relation[]): Extension {
  const schema = namespaceOf(relations);
  return [
    sql({ dialect: PostgreSQL, upperCaseKeywords: true, schema, defaultSchema: 'public' }),
    bareColumns(relations),
  ];
}
