import { type Column, inputsOf, mapInputs, type Plan } from '@colonnade/sql';
import { outputsOf } from '../analysis/columns.ts';

/** A plan that has been given one more column. */
export interface WithColumn {
  readonly plan: Plan;
  readonly column: Column;
}

type Widen = (input: Plan) => WithColumn | undefined;

/** Has `widen` add a column to the input that gives `source`. */
export function widenInput(plan: Plan, source: Column, widen: Widen): WithColumn | undefined {
  const holder = inputsOf(plan).find((input) => outputsOf(input).has(source.id));
  const below = holder && widen(holder);
  return below && { ...below, plan: mapInputs(plan, (input) => (input === holder ? below.plan : input)) };
}

export type Provide = (source: Column, widen: Widen) => Column | undefined;

/** The operator as `change` makes it, over inputs that have the columns which it has asked for. */
export function providing(plan: Plan, change: (provide: Provide) => Plan): Plan {
  let widened = plan;
  const changed = change((source, widen) => {
    const found = widenInput(widened, source, widen);
    widened = found?.plan ?? widened;
    return found?.column;
  });
  const [before, after] = [inputsOf(plan), inputsOf(widened)];
  return widened === plan ? changed : mapInputs(changed, (input) => after[before.indexOf(input)] ?? input);
}
