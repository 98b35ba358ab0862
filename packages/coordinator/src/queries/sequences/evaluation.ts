// Takes the sequence calls out of one operator's expressions, in the order in which PostgreSQL would make them.
import type { ClusterState } from '@colonnade/catalog';
import { readsOf } from '@colonnade/planner';
import {
  and,
  type Call,
  type Expression,
  extend,
  FALSE,
  isEffectCall,
  isNull,
  literal,
  not,
  operandsOf,
  type Plan,
  resolveFunction,
  TRUE,
} from '@colonnade/sql';
import type { ReadContext } from '../../session/contexts.ts';
import { constantsOf, type PlacedCall, takeStep } from './step.ts';

/** These leave out their later arguments, depending on the earlier ones. */
const CONDITIONAL = ['case', 'coalesce', 'and', 'or'];

/** It does not look into subqueries. */
export function hasCalls(expression: Expression): boolean {
  return isEffectCall(expression) || operandsOf(expression).some(hasCalls);
}

/** Whether its calls can all be made before anything else is computed. */
export function hasOnlyPlainCalls(expression: Expression): boolean {
  if (isEffectCall(expression)) return constantsOf(expression) !== undefined;
  if (expression.kind !== 'call') return !hasCalls(expression);
  const { name, args } = expression;
  return args.every((arg, at) => (at > 0 && CONDITIONAL.includes(name) ? !hasCalls(arg) : hasOnlyPlainCalls(arg)));
}

export class Evaluation {
  readonly #context: ReadContext;
  readonly #state: ClusterState;
  #rows: Plan;
  /** The calls of the next step. None of them reads another's value. */
  #waiting: PlacedCall[] = [];

  constructor(context: ReadContext, rows: Plan, state: ClusterState) {
    this.#context = context;
    this.#rows = rows;
    this.#state = state;
  }

  /** The expression, reading columns of `finish()` in place of its calls. */
  async take(expression: Expression, guard?: Expression): Promise<Expression> {
    if (expression.kind !== 'call' || !hasCalls(expression)) return expression;
    const call = { ...expression, args: await this.#arguments(expression, guard) };
    if (!isEffectCall(call)) return call;
    await this.#makeReady([...call.args, guard ?? TRUE]);
    const args = call.args.map((arg) => (arg.kind === 'literal' ? arg : this.#guarded(arg, guard)));
    const column = this.#context.newColumn(call.name, call.type);
    this.#waiting.push({ call: { ...call, args }, guard, column });
    return column;
  }

  async finish(): Promise<Plan> {
    if (this.#waiting.length > 0) this.#rows = await takeStep(this.#context, this.#rows, this.#waiting, this.#state);
    this.#waiting = [];
    return this.#rows;
  }

  async #arguments({ name, args }: Call, outer: Expression | undefined): Promise<Expression[]> {
    const decisive = CONDITIONAL.includes(name) ? args.findLastIndex(hasCalls) : 0;
    const both = (a: Expression | undefined, b: Expression): Expression => and([a ?? TRUE, b]);
    const taken: Expression[] = [];
    let [guard, chosen] = [outer, outer];
    for (const [at, arg] of args.entries()) {
      if (name === 'case' && at % 2 === 1) taken.push(await this.take(arg, chosen));
      else if (at >= decisive) taken.push(await this.take(arg, guard));
      else {
        const value = await this.#computed(await this.take(arg, guard), guard);
        taken.push(value);
        if (name === 'case') chosen = both(guard, value);
        guard = both(guard, this.#goesOn(name, value));
      }
    }
    return taken;
  }

  #goesOn(name: string, value: Expression): Expression {
    const orElse = (other: Expression): Expression =>
      resolveFunction('coalesce', [value, other], this.#context.environment);
    return name === 'coalesce' ? isNull(value) : name === 'and' ? orElse(TRUE) : not(orElse(FALSE));
  }

  /** What decides whether a call is made is computed once, as it may be volatile. */
  async #computed(value: Expression, guard: Expression | undefined): Promise<Expression> {
    if (value.kind === 'column' || value.kind === 'literal') return value;
    await this.#makeReady([value, guard ?? TRUE]);
    const column = this.#context.newColumn('condition', value.type);
    this.#rows = extend(this.#rows, [{ column, expression: this.#guarded(value, guard) }]);
    return column;
  }

  #guarded(value: Expression, guard: Expression | undefined): Expression {
    return guard
      ? { kind: 'call', name: 'case', args: [guard, value, literal(value.type, null)], type: value.type }
      : value;
  }

  async #makeReady(expressions: readonly Expression[]): Promise<void> {
    if (readsOf(expressions).some(({ id }) => this.#waiting.some(({ column }) => column.id === id)))
      await this.finish();
  }
}
