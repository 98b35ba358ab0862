import type { Value } from '@colonnade/catalog';
import type { Call, Expression, Literal } from '../plan/expression.ts';
import { constantOf, literal } from './constructors.ts';
import { type Definition, render, type Template } from './definition.ts';
import { definitionOf } from './table.ts';
import { kernelType } from './types/kernel-type.ts';
import { unlessItFails } from './values/errors.ts';
import { compileFormula, type Formula, Formulas, keyOfType } from './values/formula.ts';

/** They are passed on the stack. */
const MAX_FOLDED_ARGUMENTS = 1000;
/** Folding holds the event loop, and its result is printed in every task. */
const LONGEST_FOLDED = 4096;

/** The call's value, if its arguments are literals and it can be computed here. A call that would fail is left. */
export function foldCall(call: Call): Literal | undefined {
  if (!call.args.every((arg) => arg.kind === 'literal')) return undefined;
  const definition = definitionOf(call);
  const { fold, takesNull, returnsSet } = definition;
  const values = call.args.map((arg) => constantOf(arg) ?? null);
  if (values.includes(null) && !takesNull) return returnsSet ? undefined : literal(call.type, null);
  if (values.length > MAX_FOLDED_ARGUMENTS) return undefined;
  const value = unlessItFails(() =>
    fold ? fold(call, ...(values as NonNullable<Value>[])) : computed(definition, call, values),
  );
  return value === undefined ? undefined : literal(call.type, value);
}

export function folded(call: Call): Expression {
  return foldCall(call) ?? call;
}

const formulas = new Formulas();
const isLong = (value: Value | undefined): boolean => typeof value === 'string' && value.length > LONGEST_FOLDED;

/** A long list makes one call again and again. */
let last: { readonly call: Call; readonly formula: Formula | undefined } | undefined;

function isLike(a: Call, b: Call): boolean {
  return (
    a.name === b.name &&
    a.type === b.type &&
    a.args.length === b.args.length &&
    a.args.every(({ type }, at) => type === b.args[at]?.type)
  );
}

function typesOf({ type, args }: Call): string {
  return args.reduce((key, arg) => `${key},${keyOfType(arg.type)}`, keyOfType(type));
}

function computed(definition: Definition, call: Call, values: readonly Value[]): Value | undefined {
  const { formula, volatile, returnsSet, slow } = definition;
  if (volatile || returnsSet || slow || call.type.kind === 'array') return undefined;
  if (formula) {
    if (!last || !isLike(call, last.call))
      last = { call, formula: formulas.find(call.name + typesOf(call), () => compiled(formula(call), call)) };
    return last.formula?.compute(values);
  }
  const sql = values.some(isLong) ? undefined : render(definition, call, 'kernel');
  const value =
    sql === undefined ? sql : formulas.find(sql + typesOf(call), () => compiled(sql, call))?.compute(values);
  return isLong(value) ? undefined : value;
}

function compiled(sql: Template | undefined, { args, type }: Call): Formula | undefined {
  const types = args.map((arg) => kernelType(arg.type));
  return sql === undefined ? sql : compileFormula(`${sql}::$T`.replaceAll('$T', kernelType(type)), types);
}
