import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ActionButton } from '../parts/action-button.tsx';
import { Empty, ErrorBox, Loading } from '../parts/states.tsx';
import { PlanDiagram } from '../plan/plan-diagram.tsx';
import type { Action, Answer } from './ask.ts';
import { Editor } from './editor.tsx';
import { Results } from './results.tsx';
import { useSelection } from './use-selection.ts';
import type { Workspace } from './use-workspace.ts';

interface SqlViewProps {
  readonly database: string;
  readonly workspace: Workspace;
  readonly shown: boolean;
}

export function SqlView({ database, workspace, shown }: SqlViewProps): VNode {
  const { sql, setSql, running, answer } = workspace;
  const selection = useSelection(sql);
  const { field } = selection;
  const [revealed, setRevealed] = useState(false);
  const start = (action: Action): void => {
    if (!workspace.can(action) || sql.trim() === '') return;
    if (action === 'run') workspace.rest();
    const unseen = action === 'run' && selection.reveal();
    setRevealed(unseen);
    if (!unseen) void workspace.start(action, { database, ...(selection.read() ?? { start: 0, end: sql.length }) });
  };
  const goTo = (offset: number): void => {
    field.current?.focus();
    field.current?.setSelectionRange(offset, offset);
  };
  useEffect(() => {
    if (shown) field.current?.focus();
  }, [shown]);
  const button = (action: Action, label: string, title: string): VNode => (
    <ActionButton
      class={action === 'run' ? 'primary' : ''}
      title={title}
      unavailable={!workspace.can(action)}
      act={() => start(action)}
      // The focus stays in the editor.
      onMouseDown={(event) => event.preventDefault()}
    >
      {label}
    </ActionButton>
  );
  return (
    <div class="stack" hidden={!shown}>
      <div class="panel" onFocusOut={selection.onFocusOut}>
        <Editor selection={selection} sql={sql} setSql={setSql} run={() => start('run')} />
        <div class="toolbar">
          {button('run', selection.range ? 'Run selection' : 'Run', 'Run the statements')}
          {button('explain', 'Explain', 'Show the plan, without running it')}
          {button('analyze', 'Analyze', 'Run a query, and show its plan with rows and time')}
          {running && (
            <button type="button" class="danger" onClick={() => running.abort()}>
              Cancel
            </button>
          )}
          {revealed && selection.range && (
            <strong role="status">Nothing has run. Press again to run only the selection.</strong>
          )}
          <span class="quiet last">
            <kbd>Ctrl</kbd> <kbd>Enter</kbd> runs the selection, or else all
          </span>
        </div>
      </div>
      {running ? <Loading>Running…</Loading> : <Answered answer={answer} goTo={goTo} />}
    </div>
  );
}

function Answered({ answer, goTo }: { answer: Answer | undefined; goTo(offset: number): void }): VNode {
  if (!answer) return <Empty title="Nothing has run yet">Results, charts and plans appear here.</Empty>;
  const { results = [], plan, error, place } = answer;
  return (
    <>
      {error && (
        <ErrorBox error={error}>
          {place && (
            <button type="button" class="link" onClick={() => goTo(place.offset)}>
              Go to line {place.line}, column {place.column}
            </button>
          )}
        </ErrorBox>
      )}
      {plan && <PlanDiagram plan={plan} />}
      {!error && !plan && results.length === 0 && <Empty title="The text has no statement" />}
      <Results results={results} />
    </>
  );
}
