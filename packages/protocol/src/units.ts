// Durations and sizes as PostgreSQL's settings spell them.
import { ColonnadeError } from './error.ts';

const MILLISECONDS = new Map(Object.entries({ '': 1, ms: 1, s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 }));
const BYTES = new Map(Object.entries({ kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30, tb: 2 ** 40 }));
/** The longest that a timer can wait. */
const MAX_MILLISECONDS = 2 ** 31 - 1;

function quantity(text: string, units: ReadonlyMap<string, number>): number {
  const [, amount, unit = ''] = /^\s*(\d+(?:\.\d+)?)\s*([a-z]*)\s*$/i.exec(text) ?? [];
  return Math.ceil(Number(amount) * (units.get(unit.toLowerCase()) ?? Number.NaN));
}

export function parseDuration(text: string, mostDays?: number): number {
  const milliseconds = quantity(text, MILLISECONDS);
  if (milliseconds <= (mostDays === undefined ? MAX_MILLISECONDS : mostDays * 86_400_000)) return milliseconds;
  throw new ColonnadeError('22023', `"${text}" is not a duration of up to ${mostDays ?? 24} days`, {
    hint: 'Write, say, 500ms, 30s or 5min.',
  });
}

export function parseSize(text: string): number {
  const bytes = text.trim() === '0' ? 0 : quantity(text, BYTES);
  if (Number.isSafeInteger(bytes)) return bytes;
  throw new ColonnadeError('22023', `"${text}" is not a size`, { hint: 'Write, say, 512MB or 8GB.' });
}

export function formatSize(bytes: number): string {
  const [unit, size] = [...BYTES].findLast(([, some]) => some <= bytes) ?? ['kb', 2 ** 10];
  return `${Number((bytes / size).toPrecision(3))} ${unit.toUpperCase()}`;
}
