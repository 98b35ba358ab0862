import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

const stored = (): string => localStorage.getItem('scheme') ?? 'light dark';

export function applyTheme(): void {
  document.documentElement.style.colorScheme = stored();
}

export function ThemeChoice(): VNode {
  const [scheme, setScheme] = useState(stored);
  const choose = (next: string): void => {
    localStorage.setItem('scheme', next);
    applyTheme();
    setScheme(next);
  };
  return (
    <label>
      Theme
      <select value={scheme} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="light dark">System</option>
        <option value="light">Light</option>
        <option value="dark">Dark</option>
      </select>
    </label>
  );
}
