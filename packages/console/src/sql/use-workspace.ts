import { useEffect, useState } from 'preact/hooks';
import { useRest } from '../use-rest.ts';
import { type Action, type Answer, ask } from './ask.ts';

/** What a user is working on. It outlives a visit to another view, and a session that has expired. */
export interface Workspace {
  /** Undefined until the user's databases are known. From then on, only the user changes it. */
  readonly database: string | undefined;
  readonly sql: string;
  readonly running: AbortController | undefined;
  readonly answer: Answer | undefined;
  setDatabase(database: string): void;
  setSql(sql: string): void;
  can(action: Action): boolean;
  /** Makes the next moment's press of Run count for nothing, unless the text changes. */
  rest(): void;
  start(action: Action, part: { database: string; start: number; end: number }): Promise<void>;
}

export function useWorkspace(): Workspace {
  const [database, setDatabase] = useState<string>();
  const [sql, setText] = useState('');
  const [running, setRunning] = useState<AbortController>();
  const [answer, setAnswer] = useState<Answer>();
  const rest = useRest();
  // Logging out cancels the statement, as closing the page does.
  useEffect(() => () => running?.abort(), [running]);
  return {
    database,
    sql,
    running,
    answer,
    setDatabase,
    setSql(text) {
      setText(text);
      rest.end();
    },
    can: (action) => !running && !(action === 'run' && rest.resting),
    rest: rest.begin,
    async start(action, part) {
      const controller = new AbortController();
      setRunning(controller);
      setAnswer(await ask(action, { ...part, text: sql }, controller.signal));
      setRunning(undefined);
    },
  };
}
