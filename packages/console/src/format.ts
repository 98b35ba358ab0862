const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const SCIENTIFIC = new Intl.NumberFormat('en-US', { notation: 'scientific', maximumSignificantDigits: 3 });
const ROUNDED = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const SIZES = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

export const count = (value: number): string => WHOLE.format(value);

/** It fits beside an axis, however large or small the value is. */
export function short(value: number): string {
  const magnitude = Math.abs(value);
  return (magnitude >= 1e15 || (magnitude > 0 && magnitude < 0.001) ? SCIENTIFIC : SHORT).format(value);
}

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), SIZES.length - 1);
  return `${ROUNDED.format(bytes / 1000 ** power)} ${SIZES[power]}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds < 1) return `${ROUNDED.format(Math.max(milliseconds, 0))} ms`;
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

export function total<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amount(item), 0);
}
