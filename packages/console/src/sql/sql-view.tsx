import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { SchemaTree } from '../editor/schema-tree.tsx';
import { ActionButton } from '../parts/action-button.tsx';
import { Empty, ErrorBox, Loading } from '../parts/states.tsx';
import { PlanDiagram } from '../plan/plan-diagram.tsx';
import { Results } from '../results/results.tsx';
import type { Action, Answer } from './ask.ts';
import type { Workspace } from './use-workspace.ts';

interface SqlViewProps {
  readonly database: string;
  readonly workspace: Workspace;
  readonly shown: boolean;
}

export function SqlView({ database, workspace, shown }: SqlViewProps): VNode {
  const { editor, running, answer, revision } = workspace;
  // Otherwise each key that is typed would draw the grid and the chart again.
  const answered = useMemo(() => <Answered answer={answer} goTo={(offset) => editor.goTo(offset)} />, [answer]);
  return (
    <div class="workspace" hidden={!shown}>
      <EditorPanel {...{ database, workspace, shown }} />
      <div class="stack">{running ? <Loading>Running…</Loading> : answered}</div>
      {shown && <SchemaTree {...{ database, editor, revision }} />}
    </div>
  );
}

function EditorPanel({ database, workspace, shown }: SqlViewProps): VNode {
  const { editor, hasSelection, running } = workspace;
  const frame = useRef<HTMLDivElement>(null);
  /** Whether the focus has been elsewhere since it was last in the editor. */
  const away = useRef(false);
  const [revealed, setRevealed] = useState(false);
  const start = (action: Action): void => {
    if (!workspace.can(action) || editor.text.trim() === '') return;
    if (action === 'run') workspace.rest();
    const unseen = action === 'run' && editor.selection !== undefined && (away.current || !editor.selectionInSight);
    setRevealed(unseen);
    if (unseen) editor.show();
    else void workspace.start(action, database);
  };
  const follow = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    away.current ||= !(currentTarget as Node).contains(relatedTarget as Node | null);
  };
  const back = (): void => {
    away.current = false;
  };
  editor.onRun = () => start('run');
  useLayoutEffect(() => frame.current?.append(editor.element), []);
  useEffect(() => {
    if (shown) editor.show();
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
    <div class="panel" onFocusOut={follow}>
      <div class="editor" ref={frame} onFocusIn={back} />
      <div class="toolbar">
        {button('run', hasSelection ? 'Run selection' : 'Run', 'Run the statements')}
        {button('explain', 'Explain', 'Show the plan, without running it')}
        {button('analyze', 'Analyze', 'Run a query, and show its plan with rows and time')}
        {running && (
          <ActionButton class="danger" unavailable={false} act={running.cancel}>
            Cancel
          </ActionButton>
        )}
        {revealed && hasSelection && (
          <strong role="status">Nothing has run. Press again to run only the selection.</strong>
        )}
        <span class="quiet last keys">
          <kbd>Ctrl</kbd> <kbd>Enter</kbd> runs the selection, or else all
        </span>
      </div>
    </div>
  );
}

function Answered({ answer, goTo }: { answer: Answer | undefined; goTo(offset: number): void }): VNode {
  if (!answer) return <Empty title="Nothing has run yet">Results, charts and plans appear here.</Empty>;
  const { results = [], statements = [], plan, error, place } = answer;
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
      <Results results={results} statements={statements} />
    </>
  );
}
