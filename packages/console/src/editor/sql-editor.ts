import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { Compartment, EditorSelection, Prec } from '@codemirror/state';
import { drawSelection, EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { APPEARANCE } from './appearance.ts';
import { FAULTY_LINE, markLine } from './faulty-line.ts';
import { languageWith } from './language.ts';
import type { Relation } from './load-relations.ts';

export interface Range {
  readonly start: number;
  readonly end: number;
}

interface Listener {
  edited(text: string): void;
  selected(some: boolean): void;
}

const isRunKey = ({ key, ctrlKey, metaKey }: KeyboardEvent): boolean => key === 'Enter' && (ctrlKey || metaKey);

/** Left to itself, Chromium gives such text the colour of what it replaces, by an inline style that the policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  return true;
}

/** What ends the text's last statement. A comment on its last line would swallow a semicolon. */
function gapAfter(text: string): string {
  if (text === '') return '';
  if (text.includes('--', text.lastIndexOf('\n'))) return '\n;\n\n';
  return text.endsWith(';') ? '\n\n' : ';\n\n';
}

/** CodeMirror, in a shadow root: there it adopts its style sheet, where in the page it would need an inline one. */
export class SqlEditor {
  readonly element = document.createElement('div');
  onRun = (): void => {};
  readonly #language = new Compartment();
  readonly #view: EditorView;

  constructor(doc: string, listener: Listener) {
    const root = this.element.attachShadow({ mode: 'open' });
    const keydown = (event: KeyboardEvent): boolean => {
      if (isRunKey(event) && !event.repeat) this.onRun();
      return isRunKey(event);
    };
    const extensions = [
      Prec.highest(EditorView.domEventHandlers({ keydown, beforeinput: typeOverSelection })),
      // Tab is left to move the focus, and Enter takes a completion only once an arrow key has chosen it.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      autocompletion({ selectOnOpen: false, icons: false }),
      [history(), lineNumbers(), drawSelection(), EditorView.lineWrapping, APPEARANCE, FAULTY_LINE],
      placeholder('SELECT name, type FROM sys.tables'),
      EditorView.contentAttributes.of({ 'aria-label': 'SQL' }),
      this.#language.of(languageWith([])),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) listener.edited(this.text);
        listener.selected(this.selection !== undefined);
      }),
    ];
    this.#view = new EditorView({ doc, extensions, root, parent: root });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get selection(): Range | undefined {
    const { from: start, to: end } = this.#view.state.selection.main;
    return start < end ? { start, end } : undefined;
  }

  get selectionInSight(): boolean {
    const view = this.#view;
    const { from, to } = view.state.selection.main;
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    return (
      view.documentTop + view.lineBlockAt(to).bottom > Math.max(top, 0) &&
      view.documentTop + view.lineBlockAt(from).top < Math.min(bottom, innerHeight)
    );
  }

  /** Takes the focus, and brings the selection or the cursor into sight. */
  show(): void {
    this.#view.focus();
    this.#view.dispatch({ scrollIntoView: true });
  }

  goTo(offset: number): void {
    const { doc } = this.#view.state;
    const anchor = Math.min(offset, doc.length);
    const effects = [markLine.of(doc.lineAt(anchor).from), EditorView.scrollIntoView(anchor, { y: 'center' })];
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor }, effects });
  }

  /** At the cursor. */
  insert(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text));
    this.show();
  }

  /** Adds a statement below the others, and selects it so that Run runs no other. */
  append(statement: string): void {
    const { state } = this.#view;
    const before = this.text.trimEnd();
    const gap = gapAfter(before);
    const insert = state.toText(gap + statement);
    const end = before.length + insert.length;
    const selection = EditorSelection.single(before === '' ? end : before.length + gap.length, end);
    this.#view.dispatch({ changes: { from: before.length, to: state.doc.length, insert }, selection });
  }

  complete(relations: readonly Relation[]): void {
    this.#view.dispatch({ effects: this.#language.reconfigure(languageWith(relations)) });
  }

  close(): void {
    this.#view.destroy();
  }
}
