import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { runSql } from '../api.ts';
import { ActionButton } from '../parts/action-button.tsx';
import { ErrorBox } from '../parts/states.tsx';
import { useRest } from '../use-rest.ts';

interface Cancelling<List> {
  /** It stands still while a button is pointed at or has just been pressed, so that no other row moves under a click. */
  readonly list: List;
  readonly paused: boolean;
  button(what: string, sql: string): VNode;
  /** What came of the last press. It goes below the list, where it moves no row. */
  readonly outcome: VNode | undefined;
}

export function useCancel<List>(database: string, latest: List): Cancelling<List> {
  const [outcome, setOutcome] = useState<VNode>();
  const [pointing, setPointing] = useState(false);
  const rest = useRest();
  const list = useRef(latest);
  const paused = pointing || rest.resting;
  if (!paused) list.current = latest;
  const cancel = async (what: string, sql: string): Promise<void> => {
    rest.begin();
    const { error } = await runSql({ database, sql, parameters: [] });
    const done = (
      <p class="notice" role="status">
        Cancelled {what}.
      </p>
    );
    setOutcome(error ? <ErrorBox error={error} /> : done);
  };
  const button = (what: string, sql: string): VNode => (
    <ActionButton
      class="danger"
      aria-label={`Cancel ${what}`}
      unavailable={rest.resting}
      act={() => cancel(what, sql)}
      onPointerEnter={() => setPointing(true)}
      onPointerLeave={() => setPointing(false)}
    >
      Cancel
    </ActionButton>
  );
  return { list: list.current, paused, button, outcome };
}
