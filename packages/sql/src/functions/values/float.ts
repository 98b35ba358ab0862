import { invalidSyntax, outOfRange } from './errors.ts';
import { trimSpaces } from './spaces.ts';

type FloatKind = 'real' | 'double';

export function parseFloating(text: string, kind: FloatKind): number {
  const name = kind === 'real' ? 'real' : 'double precision';
  const trimmed = trimSpaces(text).toLowerCase();
  if (/^[+-]?nan$/.test(trimmed)) return Number.NaN;
  if (/^[+-]?inf(inity)?$/.test(trimmed)) return trimmed.startsWith('-') ? -Infinity : Infinity;
  const mantissa = /^[+-]?(\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/.exec(trimmed)?.[1];
  if (mantissa === undefined) throw invalidSyntax(name, text);
  const value = kind === 'real' ? Math.fround(Number(trimmed)) : Number(trimmed);
  if (!Number.isFinite(value) || (value === 0 && /[1-9]/.test(mantissa))) {
    throw outOfRange(`"${text}" is out of range for type ${name}`);
  }
  return value;
}

function shortestReal(value: number): number {
  for (let digits = 1; ; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === Math.fround(value)) return candidate;
  }
}

export function formatFloating(value: number, kind: FloatKind): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const shortest = kind === 'real' ? shortestReal(value) : value;
  const [mantissa, written] = shortest.toExponential().split('e');
  const exponent = Number(written);
  if (exponent >= -4 && exponent < (kind === 'real' ? 6 : 15)) return String(shortest);
  return `${mantissa}e${exponent < 0 ? '-' : '+'}${`${Math.abs(exponent)}`.padStart(2, '0')}`;
}

export function roundHalfEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}
