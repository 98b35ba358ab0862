import { createHash } from 'node:crypto';
import type { SqlType } from '@colonnade/catalog';
import type { AggregateCall, Expression } from '@colonnade/sql';
import type { ColumnSet } from '../analysis/columns.ts';
import { substitute } from '../compose/substitute.ts';
import type { JoinedRows, JoinInput } from './joined-rows.ts';

/** Projects within projects can double an expression at each level. */
const MOST_TERMS = 5000;
const SYMMETRIC = ['=', '<>'];

function written(_: string, value: unknown): unknown {
  if (typeof value === 'bigint' || typeof value === 'number') return Object.is(value, -0) ? '-0' : `${value}`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const digest = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts, written)).digest('base64url').slice(0, 22);

/** Gives keys that are equal for the same expression in two queries. One that cannot be compared has none. */
export class Terms {
  readonly #rows: JoinedRows;
  readonly #inputs: readonly JoinInput[];
  readonly #outside: ColumnSet;
  readonly #known = new Map<Expression, { key: string | undefined; size: number }>();

  /** `inputs` are those of `rows`, in the order of the view's. The keys of `outside` columns are in no view. */
  constructor(rows: JoinedRows, inputs: readonly JoinInput[] = rows.inputs, outside: ColumnSet = new Map()) {
    this.#rows = rows;
    this.#inputs = inputs;
    this.#outside = outside;
  }

  /** Over the columns of the inputs. */
  expanded(expression: Expression): Expression {
    return substitute(expression, this.#rows.definitions);
  }

  /** Of an expression that has been expanded. */
  keyOf(expression: Expression): string | undefined {
    return this.#measure(expression).key;
  }

  keyOfCall({ name, args, filter, type }: AggregateCall): string | undefined {
    const operands = (filter ? [...args, filter] : args).map((operand) => this.keyOf(this.expanded(operand)));
    return operands.includes(undefined) ? undefined : digest('aggregate', name, type, args.length, operands);
  }

  #measure(expression: Expression): { key: string | undefined; size: number } {
    const known = this.#known.get(expression);
    if (known) return known;
    const operands = expression.kind === 'call' ? expression.args.map((arg) => this.#measure(arg)) : [];
    const size = operands.reduce((sum, operand) => sum + operand.size, 1);
    const keys = operands.map(({ key }) => key);
    const parts = size <= MOST_TERMS && !keys.includes(undefined) && this.#partsOf(expression, keys);
    const measured = {
      key: parts ? digest(expression.kind, expression.type satisfies SqlType, parts) : undefined,
      size,
    };
    this.#known.set(expression, measured);
    return measured;
  }

  #partsOf(term: Expression, operands: (string | undefined)[]): unknown[] | undefined {
    if (term.kind === 'literal') return [term.value, term.padded];
    if (term.kind === 'call') return [term.name, SYMMETRIC.includes(term.name) ? operands.sort() : operands];
    if (term.kind !== 'column') return undefined;
    if (this.#outside.has(term.id)) return ['outside', term.id];
    const at = this.#inputs.findIndex(({ names }) => names.has(term.id));
    return at < 0 ? undefined : [at, this.#inputs[at]?.names.get(term.id)];
  }
}
