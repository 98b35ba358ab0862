import type { VNode } from 'preact';

export function Check({ label, on, set }: { label: string; on: boolean; set(on: boolean): void }): VNode {
  return (
    <label>
      <input type="checkbox" checked={on} onChange={() => set(!on)} />
      {label}
    </label>
  );
}
