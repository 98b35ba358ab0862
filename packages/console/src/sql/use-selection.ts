import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The editor's selection, which a browser keeps but stops drawing once the focus has left. */
export interface Selection {
  readonly field: RefObject<HTMLTextAreaElement | null>;
  /** Draws `range`. */
  readonly mark: RefObject<HTMLElement | null>;
  readonly range: Range | undefined;
  /** As it is at this instant: `range` follows a moment later. */
  read(): Range | undefined;
  /** For the element that holds the editor and its buttons. */
  onFocusOut(event: FocusEvent): void;
  /** If the user has been elsewhere since making it, or has scrolled away from it, shows it and gives true. */
  reveal(): boolean;
}

export function useSelection(sql: string): Selection {
  const field = useRef<HTMLTextAreaElement>(null);
  const mark = useRef<HTMLElement>(null);
  const left = useRef(false);
  const [range, setRange] = useState<Range>();
  const read = (): Range | undefined => {
    const { selectionStart: start = 0, selectionEnd: end = 0 } = field.current ?? {};
    return start < end ? { start, end } : undefined;
  };
  useEffect(() => {
    const follow = (): void => setRange(read());
    follow();
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, [sql]);
  return {
    field,
    mark,
    range,
    read,
    onFocusOut({ target, currentTarget, relatedTarget }) {
      const outside = !(currentTarget as Node).contains(relatedTarget as Node | null);
      left.current = outside || (left.current && target !== field.current);
    },
    reveal() {
      const away = left.current && document.activeElement !== field.current;
      if (!read() || !(away || (mark.current && outOfSight(mark.current)))) return false;
      field.current?.focus();
      mark.current?.scrollIntoView({ block: 'nearest' });
      return true;
    },
  };
}

function outOfSight(mark: HTMLElement): boolean {
  const { top, bottom } = mark.getBoundingClientRect();
  const editor = mark.closest('.editor')?.getBoundingClientRect();
  return bottom <= Math.max(editor?.top ?? 0, 0) || top >= Math.min(editor?.bottom ?? innerHeight, innerHeight);
}
