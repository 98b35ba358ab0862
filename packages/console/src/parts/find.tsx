import type { VNode } from 'preact';

export const matches = (text: string, wanted: string): boolean => text.toLowerCase().includes(wanted.toLowerCase());

export function Find({ label, text, setText }: { label: string; text: string; setText(text: string): void }): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
}
