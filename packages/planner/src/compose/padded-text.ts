// Follows a `char` of no length back to the values that had one.
import { BOOLEAN, TEXT } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import {
  type AggregateCall,
  type Branch,
  type Call,
  type Column,
  type ColumnMaker,
  type Expression,
  isNull,
  isString,
  lacksLength,
  literal,
  not,
  type Plan,
  unpadded,
} from '@colonnade/sql';
import { outputsOf } from '../analysis/columns.ts';
import { isMovable } from '../analysis/effects.ts';
import { conditional, countOf } from './expressions.ts';
import { extended, passOn } from './operators.ts';

/** These give one of their arguments' values. */
const CHOOSING = new Set(['min', 'max', 'any_value', 'lag', 'lead', 'first_value', 'last_value', 'nth_value']);

const text = (name: string, ...args: Expression[]): Call => ({ kind: 'call', name, args, type: TEXT });

export const trimmed = (padded: Expression): Call => ({ ...text('cast', padded), type: { kind: 'char' } });

/** The length that a branch's column had before it was cast to match another. */
function lengthOf({ plan, columns }: Branch, position: number): number | undefined {
  const item = plan.kind === 'project' && plan.items.find(({ column }) => column.id === columns[position]?.id);
  const [from] = item && item.expression.kind === 'call' && item.expression.name === 'cast' ? item.expression.args : [];
  return from?.type.kind === 'char' ? from.type.length : undefined;
}

/** What the sources of one plan share. */
export interface Padding {
  readonly newColumn: ColumnMaker;
  /** Columns of text that have been read, and that an outer query or a join's input has yet to give. */
  readonly owed: Map<Column, Column>;
}

/** An operator's input, which gains a column of padded text for each `char` that is asked for. */
export class PaddedSource {
  plan: Plan | undefined;
  readonly #padding: Padding;

  constructor(plan: Plan | undefined, padding: Padding) {
    this.plan = plan;
    this.#padding = padding;
  }

  textOf(value: Expression): Expression {
    if (!lacksLength(value.type)) return text('output', value);
    if (value.kind === 'literal') return literal(TEXT, value.padded ?? value.value);
    if (value.kind === 'column') return this.#has(value) ? this.columnOf(value) : this.#owed(value);
    if (value.kind === 'call') return this.#ofCall(value) ?? text('cast', value);
    if (value.mode !== 'scalar') return value;
    return { ...value, ...this.#padded(value.plan, value.column), type: TEXT };
  }

  columnOf(wanted: Column): Column {
    const { plan, column } = this.#padded(present(this.plan), wanted);
    this.plan = plan;
    return column;
  }

  /** The value where its padding cannot follow it, so that it fails if it has any. */
  bare(value: Expression): Expression {
    if (value.kind === 'literal' && !value.padded?.endsWith(' ') && lacksLength(value.type)) return value;
    return unpadded(this.textOf(value), { kind: 'char' });
  }

  bareBranch({ plan, columns }: Branch, which: readonly Column[] = columns): Branch {
    const source = new PaddedSource(plan, this.#padding);
    const items = columns.map((column) =>
      lacksLength(column.type) && which.includes(column)
        ? { column: this.#padding.newColumn(column.name, column.type), expression: source.bare(column) }
        : passOn(column),
    );
    const made = items.filter(({ column, expression }) => column !== expression);
    return { plan: extended(source.plan ?? plan, made), columns: items.map(({ column }) => column) };
  }

  #owed(wanted: Column): Column {
    const column = this.#padding.newColumn(wanted.name, TEXT);
    this.#padding.owed.set(column, wanted);
    return column;
  }

  #has({ id }: Column): boolean {
    return this.plan !== undefined && outputsOf(this.plan).has(id);
  }

  #ofCall(call: Call): Expression | undefined {
    const { name, args } = call;
    const [first] = args;
    if (name === 'cast' && first && isString(first.type))
      return first.type.kind === 'char' ? this.textOf(first) : text('cast', first);
    if (name === 'coalesce') return text(name, ...args.map((arg) => this.textOf(arg)));
    if (name === 'case')
      return text(name, ...args.map((arg, at) => (at % 2 === 0 && at < args.length - 1 ? arg : this.textOf(arg))));
    if (!['greatest', 'least', 'nullif'].includes(name)) return undefined;
    if (!isMovable(call)) return text('cast', { ...call, args: args.map((arg) => this.bare(arg)) });
    const isResult = (arg: Expression): Call => ({ kind: 'call', name: '=', args: [call, arg], type: BOOLEAN });
    return args.reduceRight((rest, arg) => conditional(isResult(arg), this.textOf(arg), rest), literal(TEXT, null));
  }

  #padded(plan: Plan, wanted: Column): { plan: Plan; column: Column } {
    const column = this.#padding.newColumn(wanted.name, TEXT);
    return { plan: this.withText(plan, wanted, column), column };
  }

  /** The plan with one more column, which is the padded text of `wanted`. */
  withText(plan: Plan, wanted: Column, column: Column): Plan {
    const traced = lacksLength(wanted.type) && this.#traced(plan, wanted, column);
    return traced || extended(plan, [{ column, expression: text('output', wanted) }]);
  }

  #traced(plan: Plan, wanted: Column, column: Column): Plan | undefined {
    const has = (input: Plan): boolean => outputsOf(input).has(wanted.id);
    const below = (input: Plan): Plan => this.withText(input, wanted, column);
    const isWanted = (item: { readonly column: Column }): boolean => item.column.id === wanted.id;
    const position = 'columns' in plan ? plan.columns.findIndex(({ id }) => id === wanted.id) : -1;
    const source = new PaddedSource('input' in plan ? plan.input : undefined, this.#padding);
    if (plan.kind === 'join')
      return has(plan.left) ? { ...plan, left: below(plan.left) } : { ...plan, right: below(plan.right) };
    if (plan.kind === 'union') {
      const members = plan.members.map((member) => {
        const padded = this.#padded(member.plan, member.columns[position] ?? wanted);
        return { ...member, plan: padded.plan, columns: [...member.columns, padded.column] };
      });
      return { ...plan, members, columns: [...plan.columns, column] };
    }
    if (plan.kind === 'values' && plan.rows.every((row) => row.every(isMovable))) {
      const rows = plan.rows.map((row) => [...row, source.textOf(row[position] ?? wanted)]);
      return { ...plan, rows, columns: [...plan.columns, column] };
    }
    if (plan.kind === 'values' || plan.kind === 'setOperation') {
      const length = plan.kind === 'setOperation' ? lengthOf(plan.left, position) : undefined;
      const held: Expression = length ? { ...text('cast', wanted), type: { kind: 'char', length } } : wanted;
      const bare = (row: readonly Expression[]) => row.map((item, at) => (at === position ? source.bare(item) : item));
      const rows =
        plan.kind === 'values'
          ? { ...plan, rows: plan.rows.map(bare) }
          : { ...plan, left: length ? plan.left : this.bareBranch(plan.left, [present(plan.left.columns[position])]) };
      return extended(rows, [{ column, expression: text('output', held) }]);
    }
    if (plan.kind === 'project') {
      if (has(plan.input)) return { ...plan, input: below(plan.input), items: [...plan.items, passOn(column)] };
      // The value is then made from its text, so that nothing is computed twice.
      const expression = source.textOf(plan.items.find(isWanted)?.expression ?? wanted);
      const items = plan.items.map((item) => (isWanted(item) ? { ...item, expression: trimmed(column) } : item));
      const input = extended(source.plan ?? plan.input, [{ column, expression }]);
      return { ...plan, input, items: [...items, passOn(column)] };
    }
    if (plan.kind === 'aggregate') {
      const ofGroup = { ...countOf(), name: 'any_value', args: [wanted] };
      const call = source.#choosing(plan.aggregates.find(isWanted)?.call ?? ofGroup);
      const chosen = plan.sets ? this.#padding.newColumn(wanted.name, TEXT) : column;
      const all = {
        ...plan,
        input: source.plan ?? plan.input,
        aggregates: [...plan.aggregates, { column: chosen, call }],
      };
      return plan.sets ? extended(all, [{ column, expression: conditional(not(isNull(wanted)), chosen) }]) : all;
    }
    if ('input' in plan && has(plan.input)) return { ...plan, input: below(plan.input) };
    if (plan.kind !== 'window') return undefined;
    const item = present(plan.functions.find(isWanted));
    const call = source.#choosing(item.call);
    return { ...plan, input: source.plan ?? plan.input, functions: [...plan.functions, { ...item, column, call }] };
  }

  #choosing(call: AggregateCall): AggregateCall {
    if (!CHOOSING.has(call.name))
      throw unsupported(`${call.name} of a char of no length`, { hint: 'Cast it to text, or to char(n).' });
    return { ...call, args: call.args.map((arg) => (arg.type.kind === 'char' ? this.textOf(arg) : arg)), type: TEXT };
  }
}
