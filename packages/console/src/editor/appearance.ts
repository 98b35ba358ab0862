// The editor is in a shadow root, which the page's style sheet does not reach. Its variables do.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (colour: string, percent: number): string => `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;

const THEME = EditorView.theme({
  '&': { maxHeight: '45vh' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: 'var(--code)' },
  '.cm-content, .cm-gutter': { minHeight: 'min(200px, 28vh)' },
  '.cm-content': { padding: '12px 0' },
  '.cm-line': { padding: '0 12px 0 6px' },
  '.cm-gutters': { border: 'none', background: 'none', color: 'var(--quiet)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '34px', paddingRight: '8px' },
  '.cm-cursor': { borderColor: 'var(--text)' },
  '.cm-placeholder': { color: 'var(--quiet)' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: tint('--accent', 28),
  },
  '.cm-faulty': { background: tint('--bad', 16) },
  '.cm-tooltip': { border: '1px solid var(--line)', borderRadius: '6px', background: 'var(--surface)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { font: 'var(--code)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 10px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--surface)' },
  '.cm-completionDetail': { marginLeft: '1.5em', fontStyle: 'normal', opacity: 0.7 },
});

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName], color: 'var(--accent)' },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--quiet)' },
]);

export const APPEARANCE: Extension = [THEME, syntaxHighlighting(COLOURS)];
