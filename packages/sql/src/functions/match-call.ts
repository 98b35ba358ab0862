// Resolves a call among functions whose parameters may have names and defaults, or end in a VARIADIC array.

import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { firstRepeated } from '../parse/names.ts';
import type { Expression } from '../plan/expression.ts';
import { fitArguments } from './arguments.ts';
import type { Environment } from './environment.ts';
import { chooseOverload, noSuchOverload } from './overloads.ts';
import { builderFor, coerce } from './resolve.ts';
import { type Parameter, parameterAt, type Signature } from './signature.ts';
import { arrayOf, baseName, sameBase } from './types/categories.ts';

/** If it is `variadic`, its last parameter has the type of the array's elements. */
export interface Callee extends Signature {
  readonly names?: readonly (string | undefined)[];
  /** How many of its last parameters have defaults. */
  readonly optional?: number;
  /** Of two that take the same arguments, the lesser hides the other, as an earlier schema of the search path does. */
  readonly rank?: number;
}

export interface WrittenArguments {
  readonly positional: readonly Expression[];
  readonly named: readonly { readonly name: string; readonly value: Expression }[];
  /** The last one is written VARIADIC. */
  readonly variadic: boolean;
}

/** A callee as one call sees it: with a parameter for each argument, in the order written. */
interface Form<C> extends Signature {
  readonly callee: C;
  /** The callee's parameter that each argument goes to. */
  readonly places: readonly number[];
  /** The last arguments are the elements of the VARIADIC array. */
  readonly spread: boolean;
}

const valuesOf = ({ positional, named }: WrittenArguments): Expression[] => [
  ...positional,
  ...named.map(({ value }) => value),
];

/** The type of a parameter that is given as one argument. */
function wholeParameter(callee: Callee, place: number): Parameter {
  const parameter = parameterAt(callee, place);
  if (!callee.variadic || place < callee.parameters.length - 1 || parameter === 'any') return parameter;
  return typeof parameter === 'string' ? 'anyarray' : arrayOf(parameter);
}

function formOf<C extends Callee>(callee: C, { positional, named, variadic }: WrittenArguments): Form<C>[] {
  const { parameters, names = [], optional = 0 } = callee;
  const last = parameters.length - 1;
  const spread = callee.variadic && !variadic && positional.length + named.length > last;
  if (spread ? named.length > 0 : positional.length > parameters.length) return [];
  const byName = named.map(({ name }) => names.indexOf(name));
  if (byName.some((place) => place < positional.length)) return [];
  const places = [...positional.map((_, at) => Math.min(at, last)), ...byName];
  if (parameters.some((_, place) => place <= last - optional && !places.includes(place))) return [];
  if (variadic && callee.variadic && places.at(-1) !== last) return [];
  const taken = places.map((place) => (spread ? parameterAt(callee, place) : wholeParameter(callee, place)));
  return [{ ...callee, parameters: taken, variadic: false, callee, places, spread }];
}

function takeAlike(a: Signature, b: Signature): boolean {
  return a.parameters.every((own, at) => {
    const other = parameterAt(b, at);
    return typeof own === 'string' || typeof other === 'string' ? own === other : sameBase(own, other);
  });
}

function noSuchCallee(name: string, { positional, named }: WrittenArguments): ColonnadeError {
  const types = [
    ...positional.map(({ type }) => baseName(type)),
    ...named.map((argument) => `${argument.name} => ${baseName(argument.value.type)}`),
  ];
  return new ColonnadeError('42883', `function ${name}(${types.join(', ')}) does not exist`);
}

function chooseForm<C extends Callee>(name: string, callees: readonly C[], written: WrittenArguments): Form<C> {
  const repeated = firstRepeated(written.named.map((argument) => argument.name));
  if (repeated) throw new ColonnadeError('42601', `argument name "${repeated}" used more than once`);
  const types = valuesOf(written).map(({ type }) => type);
  const forms = callees.flatMap((callee) => formOf(callee, written));
  const precedence = (a: Form<C>, b: Form<C>): number =>
    (a.callee.rank ?? 0) - (b.callee.rank ?? 0) || Number(a.spread) - Number(b.spread);
  const visible = forms.filter((form) => !forms.some((other) => takeAlike(form, other) && precedence(other, form) < 0));
  if (visible.length === 0) throw noSuchCallee(name, written);
  const chosen = chooseOverload(name, visible, types);
  if (visible.some((form) => form !== chosen && takeAlike(form, chosen))) throw noSuchOverload(name, types, true);
  return chosen;
}

/** The callee, and the arguments as they were written, in the order of its parameters. Those left out are undefined. */
export function placeArguments<C extends Callee>(
  name: string,
  callees: readonly C[],
  written: WrittenArguments,
): { callee: C; args: (Expression | undefined)[] } {
  const { callee, places } = chooseForm(name, callees, written);
  const values = valuesOf(written);
  return { callee, args: callee.parameters.map((_, place) => values[places.indexOf(place)]) };
}

/** The callee, one argument of the right type for each of its parameters, and the type of its result. */
export function matchCall<C extends Callee>(
  name: string,
  callees: readonly C[],
  written: WrittenArguments,
  defaultOf: (callee: C, place: number) => Expression,
  environment: Environment,
): { callee: C; args: Expression[]; type: SqlType } {
  const form = chooseForm(name, callees, written);
  const { callee, spread } = form;
  const omitted = [...callee.parameters.keys()].filter((place) => !form.places.includes(place));
  const parameters = [...form.parameters, ...omitted.map((place) => wholeParameter(callee, place))];
  const given = [...valuesOf(written), ...omitted.map((place) => defaultOf(callee, place))];
  const { args: fitted, type } = fitArguments({ ...form, parameters }, given, builderFor(environment));
  // A built-in function takes any string for text, and any decimal for numeric, as it is.
  const exact = fitted.map((arg, at) => {
    const parameter = present(parameters[at]);
    return typeof parameter === 'string' || sameBase(arg.type, parameter)
      ? arg
      : coerce(arg, parameter, 'implicit', environment);
  });
  const places = [...form.places, ...omitted];
  const args = callee.parameters.map((_, place) => {
    const own = exact.filter((_, at) => places[at] === place);
    const isArray = spread && place === callee.parameters.length - 1;
    return isArray ? builderFor(environment).call('array', ...own) : present(own[0]);
  });
  return { callee, args, type };
}
