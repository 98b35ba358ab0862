import type { ComponentProps, VNode } from 'preact';

interface ActionProps extends ComponentProps<'button'> {
  /** It keeps the focus meanwhile, which a disabled button would lose. */
  readonly unavailable: boolean;
  act(): void;
}

/** Acts once for a double click, wherever its first click fell, and once for a key that is held. */
export function ActionButton({ unavailable, act, ...attributes }: ActionProps): VNode {
  return (
    <button
      {...attributes}
      type="button"
      aria-disabled={unavailable}
      onClick={({ detail }) => unavailable || detail > 1 || act()}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    />
  );
}
