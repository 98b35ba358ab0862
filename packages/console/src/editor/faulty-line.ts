import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

const MARK = Decoration.line({ class: 'cm-faulty' });

/** Takes the offset at which the line begins. */
export const markLine = StateEffect.define<number>();

/** The line of an error, which is marked until the text changes. */
export const FAULTY_LINE = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marked, { effects, docChanged }) {
    for (const effect of effects) if (effect.is(markLine)) return Decoration.set(MARK.range(effect.value));
    return docChanged ? Decoration.none : marked;
  },
  provide: (field) => EditorView.decorations.from(field),
});
