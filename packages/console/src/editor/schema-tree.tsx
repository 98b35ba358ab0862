import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count } from '../format.ts';
import { Find, matches } from '../parts/find.tsx';
import { Panel } from '../parts/panel.tsx';
import { useLoaded } from '../use-loaded.ts';
import { loadRelations, type Relation } from './load-relations.ts';
import type { SqlEditor } from './sql-editor.ts';

const MAX_LISTED = 200;

interface SchemaTreeProps {
  readonly database: string;
  readonly editor: SqlEditor;
  /** Changes when a table may have. */
  readonly revision: number;
}

/** It also tells the editor what to complete. */
export function SchemaTree({ database, editor, revision }: SchemaTreeProps): VNode {
  const { value, error } = useLoaded(database, (signal) => loadRelations(database, signal), 60_000, revision);
  const [wanted, setWanted] = useState('');
  useEffect(() => editor.complete(value ?? []), [value]);
  const found = (value ?? []).filter(({ schema, name, columns }) =>
    [`${schema}.${name}`, ...columns.map((column) => column.name)].some((text) => matches(text, wanted)),
  );
  return (
    <Panel title="Schema" aside={<Find label="Find a name" text={wanted} setText={setWanted} />}>
      <div class="tree">
        {error && <p class="notice">This is out of date: {error.message}.</p>}
        {[...Map.groupBy(found, ({ schema }) => schema)].map(([schema, own], at) => (
          <details key={schema} open={at === 0 || wanted !== ''}>
            <summary>{schema}</summary>
            {own.slice(0, MAX_LISTED).map((relation) => (
              <Branch key={relation.name} relation={relation} editor={editor} />
            ))}
            {own.length > MAX_LISTED && <p class="quiet">Find a name to see {count(own.length - MAX_LISTED)} more.</p>}
          </details>
        ))}
        {value && found.length === 0 && <p class="notice">No table or column matches.</p>}
      </div>
    </Panel>
  );
}

function Branch({ relation, editor }: { relation: Relation; editor: SqlEditor }): VNode {
  const [open, setOpen] = useState(false);
  const leaf = (name: string, text: string): VNode => (
    <button type="button" class="link" title={`Insert ${text}`} onClick={() => editor.insert(text)}>
      {name}
    </button>
  );
  return (
    <div class="relation">
      <button
        type="button"
        class="link twist"
        aria-label={`Columns of ${relation.name}`}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {leaf(relation.name, relation.qualified)}
      {open && (
        <ul>
          {relation.columns.map(({ name, quoted, type }) => (
            <li key={name}>
              {leaf(name, quoted)} <small class="quiet">{type}</small>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
