// A sequence's options, and how they bear on one another.
import { randomUUID } from 'node:crypto';
import { rangeOf, type Sequence } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { SequenceOptions } from '@colonnade/sql';

type Settings = Pick<Sequence, 'type' | 'start' | 'increment' | 'min' | 'max' | 'cache' | 'cycle' | 'unlogged' | 'run'>;

const invalid = (message: string): ColonnadeError => new ColonnadeError('22023', message);

export function restarted(sequence: Sequence): Sequence {
  return { ...sequence, run: nextRun(sequence, sequence.start) };
}

function nextRun(old: Settings | undefined, first: string): Sequence['run'] {
  return { number: old ? old.run.number + 1 : 0, id: randomUUID(), first };
}

/** For a new sequence, or for one that is altered and whose `last` value is known. */
export function settingsFor(options: SequenceOptions, old?: Settings, last?: bigint): Settings {
  const type = options.type ?? old?.type ?? 'bigint';
  const range = rangeOf(type);
  const increment = options.increment ?? BigInt(old?.increment ?? 1);
  if (increment === 0n) throw invalid('INCREMENT must not be zero');

  const bound = (end: 'min' | 'max', usual: bigint): bigint => {
    // A bound that was its type's moves with the type.
    const follows = old && options.type && BigInt(old[end]) === rangeOf(old.type)[end];
    const value = options[end] ?? (follows ? range[end] : old && options[end] === undefined ? BigInt(old[end]) : usual);
    if (value >= range.min && value <= range.max) return value;
    throw invalid(`${end.toUpperCase()}VALUE (${value}) is out of range for sequence data type ${type}`);
  };
  const [max, min] = [bound('max', increment > 0n ? range.max : -1n), bound('min', increment > 0n ? 1n : range.min)];
  if (min >= max) throw invalid(`MINVALUE (${min}) must be less than MAXVALUE (${max})`);

  const within = (what: string, value: bigint): string => {
    if (value < min) throw invalid(`${what} value (${value}) cannot be less than MINVALUE (${min})`);
    if (value > max) throw invalid(`${what} value (${value}) cannot be greater than MAXVALUE (${max})`);
    return String(value);
  };
  const start = within('START', options.start ?? BigInt(old?.start ?? (increment > 0n ? min : max)));
  const goesOn = options.restart === undefined;
  const first = within('RESTART', options.restart ?? (goesOn ? last : undefined) ?? BigInt(start));
  const cache = options.cache ?? BigInt(old?.cache ?? 1);
  if (cache <= 0n) throw invalid(`CACHE (${cache}) must be greater than zero`);
  return {
    type,
    start,
    increment: String(increment),
    min: String(min),
    max: String(max),
    cache: String(cache),
    cycle: options.cycle ?? old?.cycle ?? false,
    unlogged: (options.unlogged ?? old?.unlogged) || undefined,
    run: old && goesOn ? old.run : nextRun(old, first),
  };
}
