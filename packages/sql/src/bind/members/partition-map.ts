import { INTEGER, type Partition, type SqlType, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { call, integerLiteral } from '../../functions/constructors.ts';
import { and, compareTyped, isNull, or } from '../../functions/index.ts';
import type { Expression } from '../../plan/expression.ts';
import { boundsOf, compared, partitionConstraint, type Span, withinSpan, withNulls } from './bounds.ts';

/** A partition's range, or one value of its list, which is then `from`. */
interface Entry extends Span {
  readonly single: boolean;
  readonly position: number;
}

export const NO_PARTITION = -1;

/** Finds, among the partitions of one table, the position of the one that takes a value. */
export class PartitionMap {
  readonly #partitions: readonly (Partition | 'default')[];
  readonly #type: SqlType;
  /** They ascend, and do not overlap. */
  readonly #entries: readonly Entry[];
  readonly #default: number;
  readonly #nulls: number;

  constructor(partitions: readonly (Partition | 'default')[], type: SqlType) {
    this.#partitions = partitions;
    this.#type = type;
    const entries = partitions.flatMap((partition, position): Entry[] => {
      if (partition === 'default') return [];
      const { span, values } = boundsOf(partition, type);
      return span ? [{ ...span, single: false, position }] : values.map((from) => ({ from, single: true, position }));
    });
    this.#entries = entries.sort((a, b) => this.#compareStarts(a.from, b.from));
    this.#default = partitions.indexOf('default');
    const nulls = partitions.findIndex((partition) => partition !== 'default' && partition.nulls);
    this.#nulls = nulls === NO_PARTITION ? this.#default : nulls;
  }

  find(value: Value): number {
    return value === null ? this.#nulls : (this.#entryOf(value)?.position ?? this.#default);
  }

  /** `find` for the kernel, as a binary search. It is shorter if it need only be right for some `values`. */
  finder(column: Expression, values?: readonly Value[]): Expression {
    const wanted = values && new Set(values.map((value) => (value === null ? undefined : this.#entryOf(value))));
    const choose = (...args: Expression[]): Expression => call('case', args, INTEGER);
    const search = (entries: readonly Entry[]): Expression => {
      const half = entries.length >> 1;
      const entry = entries[half];
      if (!entry) return integerLiteral(this.#default);
      const { from = null, single, position } = entry;
      if (half > 0)
        return choose(compared(column, '<', from), search(entries.slice(0, half)), search(entries.slice(half)));
      return choose(
        single ? compared(column, '=', from) : withinSpan(column, entry),
        integerLiteral(position),
        search([]),
      );
    };
    const entries = this.#entries.filter((entry) => wanted?.has(entry) ?? true);
    return choose(isNull(column), integerLiteral(this.#nulls), search(entries));
  }

  /** Whether a value belongs in the partition at this position. It is never NULL. */
  constraint(column: Expression, position: number): Expression {
    const partition = present(this.#partitions[position]);
    if (partition !== 'default') return partitionConstraint(column, partition);
    const test = this.#entries[0]?.single
      ? and(this.#entries.map(({ from = null }) => compared(column, '<>', from)))
      : or(this.gapsIn({}).map((gap) => withinSpan(column, gap)));
    return withNulls(column, test, this.#nulls === position);
  }

  /** The parts of a span that no range covers. */
  gapsIn(span: Span): Span[] {
    const gaps: Span[] = [];
    let { from } = span;
    for (const entry of this.#entries.slice(Math.max(0, this.#countUpTo(from) - 1))) {
      if (!this.#isBefore(entry.from, span.to)) break;
      if (this.#compareStarts(from, entry.from) < 0) gaps.push({ from, to: entry.from });
      if (entry.to === undefined) return gaps;
      if (this.#isBefore(from, entry.to)) from = entry.to;
    }
    return this.#isBefore(from, span.to) ? [...gaps, { from, to: span.to }] : gaps;
  }

  /** The position of a partition that takes some value which this one would. */
  overlapping(partition: Partition | 'default'): number {
    if (partition === 'default') return this.#default;
    if (partition.nulls && this.#nulls !== this.#default) return this.#nulls;
    const { span, values } = boundsOf(partition, this.#type);
    const entry = span
      ? this.#entries.find(({ from, to }) => this.#isBefore(from, span.to) && this.#isBefore(span.from, to))
      : values.map((value) => this.#entryOf(value)).find(Boolean);
    return entry?.position ?? NO_PARTITION;
  }

  #entryOf(value: NonNullable<Value>): Entry | undefined {
    const entry = this.#entries[this.#countUpTo(value) - 1];
    const holds = entry?.single ? this.#compareStarts(entry.from, value) === 0 : this.#isBefore(value, entry?.to);
    return holds ? entry : undefined;
  }

  /** How many entries start at the value or below it. */
  #countUpTo(value: Span['from']): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#compareStarts(this.#entries[middle]?.from, value) <= 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #compareStarts(a: Span['from'], b: Span['from']): number {
    if (a === undefined || b === undefined) return Number(a !== undefined) - Number(b !== undefined);
    return compareTyped(a, b, this.#type);
  }

  #isBefore(from: Span['from'], to: Span['to']): boolean {
    return from === undefined || to === undefined || compareTyped(from, to, this.#type) < 0;
  }
}
