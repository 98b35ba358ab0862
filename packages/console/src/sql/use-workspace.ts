import { useEffect, useState } from 'preact/hooks';
import { SqlEditor } from '../editor/sql-editor.ts';
import { useRest } from '../use-rest.ts';
import { useStored } from '../use-stored.ts';
import { type Action, type Answer, type Asking, ask, mayHaveDefined } from './ask.ts';

/** What a user is working on. It outlives a visit to another view, and a session that has expired. */
export interface Workspace {
  /** Undefined until the user's databases are known. From then on, only the user changes it. */
  readonly database: string | undefined;
  readonly editor: SqlEditor;
  readonly hasSelection: boolean;
  readonly running: Asking | undefined;
  readonly answer: Answer | undefined;
  /** Counts the runs that may have changed a table's definition. */
  readonly revision: number;
  setDatabase(database: string): void;
  can(action: Action): boolean;
  /** Makes the next moment's press of Run count for nothing, unless the text changes. */
  rest(): void;
  /** With the selection, or else the whole text. */
  start(action: Action, database: string): Promise<void>;
}

export function useWorkspace(): Workspace {
  // It is stored with the text, which must not come back in another database.
  const [database, setDatabase] = useStored<string | undefined>('database', undefined);
  const [text, setText] = useStored('sql', '');
  const [hasSelection, selected] = useState(false);
  const [running, setRunning] = useState<Asking>();
  const [answer, setAnswer] = useState<Answer>();
  const [revision, setRevision] = useState(0);
  const rest = useRest();
  const edited = (next: string): void => {
    setText(next);
    rest.end();
  };
  const [editor] = useState(() => new SqlEditor(text, { edited, selected }));
  useEffect(() => () => editor.close(), []);
  // Logging out cancels the statement, as closing the page does.
  useEffect(() => running?.abandon, [running]);
  return {
    database,
    editor,
    hasSelection,
    running,
    answer,
    revision,
    setDatabase,
    can: (action) => !running && !(action === 'run' && rest.resting),
    rest: rest.begin,
    async start(action, database) {
      const { text, selection = { start: 0, end: text.length } } = editor;
      const asking = ask(action, { database, text, ...selection });
      setRunning(asking);
      const answer = await asking.answer;
      setAnswer(answer);
      setRunning(undefined);
      if (mayHaveDefined(answer)) setRevision(revision + 1);
    },
  };
}
