// A repeated write is bound once, with holes for its parameters and its clock. Each run fills them, and folds what that allows.
import { isDeepStrictEqual } from 'node:util';
import { type SqlType, TIMESTAMPTZ } from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  type Column,
  columnMaker,
  type Environment,
  type Expression,
  literal,
  mapExpressions,
  mapInputs,
  type Plan,
  parameterValue,
  parseTypeName,
  type Statement,
  someTerm,
  someTermOfPlan,
} from '@colonnade/sql';
import { bindingKey } from '../names/remembered.ts';
import { projectedValues, substituted } from '../queries/sequences/reshape.ts';
import type { ReadContext } from '../session/contexts.ts';

/** Each is for one catalog, one role and one list of parameters' types. */
const MOST_VARIANTS = 32;
const LONGEST_SQL = 2 ** 13;
const NOW: Column = { kind: 'column', id: -1, name: 'now', type: TIMESTAMPTZ };
const STATEMENT_START: Column = { ...NOW, id: -2 };

/** What differs from one run to the next. */
export interface Filling extends Pick<Environment, 'now' | 'statementStart'> {
  readonly parameters: BindContext['parameters'];
}

/** Gives nothing for parameters that must be bound as they are, which may be to get their error. */
export type Template<Bound> = (filling: Filling, environment: Environment) => Bound | undefined;

interface Variant {
  runs: number;
  template?: Template<Branch> | undefined;
  /** The id of the last column that its binding made. */
  lastColumn: number;
}

const variants = new WeakMap<Statement, Map<string, Variant>>();

export function shapeOf(parameters: BindContext['parameters']): string {
  return parameters.map(({ type, text }) => (text === undefined ? `${type}?` : type)).join(';');
}

/** `bind` may depend only on the catalog, the role, the search path and the time zone, and must do nothing else. */
export function bindOnce<Bound extends Branch>(
  context: ReadContext,
  statement: Statement,
  binding: BindContext,
  bind: (binding: BindContext) => Bound,
): { bound: Bound; template?: Template<Bound> } {
  const { environment, parameters, newColumn, describing } = binding;
  // What has been made of the moment already, such as of a setting, may become part of the binding.
  if (describing || context.readsMoment || context.request.sql.length > LONGEST_SQL) return { bound: bind(binding) };
  const nextId = (): number => newColumn(NOW.name, NOW.type).id;
  const firstColumn = nextId();
  const variant = variantOf(context, statement, `${firstColumn} ${shapeOf(parameters)}`);
  const filling = { parameters, now: environment.now, statementStart: environment.statementStart };
  const template = variant.template as Template<Bound> | undefined;
  const filled = template?.(filling, environment);
  if (template && filled) {
    while (nextId() < variant.lastColumn);
    return { bound: filled, template };
  }
  const bound = bind(binding);
  // Most texts never come again, and one that has no template is tried ever more seldom.
  if (template || ++variant.runs === 1 || !Number.isInteger(Math.log2(variant.runs))) return { bound };
  const own = columnMaker(firstColumn);
  const made = templateOf(context, { ...binding, newColumn: own }, bind);
  const trial = made?.(filling, environment);
  // The binder makes use of constants, so a template is kept only if it gives what the binder did.
  if (trial && isDeepStrictEqual(essenceOf(trial), essenceOf(bound)))
    Object.assign(variant, { template: made, lastColumn: own(NOW.name, NOW.type).id });
  return { bound };
}

function variantOf(context: ReadContext, statement: Statement, shape: string): Variant {
  const key = `${shape} ${bindingKey(context)}`;
  const known = variants.get(statement) ?? new Map<string, Variant>();
  const variant = known.get(key) ?? { runs: 0, lastColumn: 0 };
  if (known.size >= MOST_VARIANTS && !known.has(key)) known.clear();
  variants.set(statement, known.set(key, variant));
  return variant;
}

function essenceOf({ plan }: Branch): unknown {
  const merged = projectedValues(plan);
  return merged.kind === 'values' ? merged.rows : merged;
}

function templateOf<Bound extends Branch>(
  context: ReadContext,
  binding: BindContext,
  bind: (binding: BindContext) => Bound,
): Template<Bound> | undefined {
  if (binding.parameters.some(({ type }) => type === '') || context.notices.length > 0) return undefined;
  const holes = binding.parameters.map(({ type }, at) => holeFor(parseTypeName(type, binding.types), at));
  const parameters = binding.parameters.map((parameter, at) => ({ ...parameter, hole: holes[at] }));
  const clocks = { now: NOW, statementStart: STATEMENT_START };
  const environment = Object.defineProperties({ clocks }, Object.getOwnPropertyDescriptors(binding.environment));
  context.readsMoment = false;
  const bound = unlessRefused(() => bind({ ...binding, parameters, environment: environment as Environment }));
  if (!bound || context.readsMoment || !isFillable(bound.plan)) return undefined;
  return ({ parameters: given, now, statementStart }, own) => {
    const values = new Map<number, Expression>();
    values.set(NOW.id, literal(TIMESTAMPTZ, now)).set(STATEMENT_START.id, literal(TIMESTAMPTZ, statementStart));
    for (const [at, { id, type }] of holes.entries()) {
      const { text } = present(given[at]);
      // Such words are read by the clock of the statement that they came with.
      if (text !== undefined && type.kind !== 'text' && /now|today|tomorrow|yesterday/i.test(text)) return undefined;
      const value = unlessRefused(() => parameterValue(text, type, own));
      if (value?.kind !== 'literal' || value.padded !== undefined) return undefined;
      values.set(id, value);
    }
    const fill = (plan: Plan): Plan => mapExpressions(mapInputs(plan, fill), (term) => substituted(term, values));
    return { ...bound, plan: fill(bound.plan) };
  };
}

const holeFor = (type: SqlType, at: number): Column => ({ kind: 'column', id: -3 - at, name: `$${at + 1}`, type });

/** The scale of a computed number can depend on a constant's value. */
function isFillable(plan: Plan): boolean {
  const isHole = (term: Expression): boolean => term.kind === 'column' && term.id < 0;
  const isBarred = (term: Expression): boolean =>
    term.kind === 'subquery' ||
    (term.kind === 'call' &&
      (term.type.kind === 'numeric' || term.type.kind === 'decimal') &&
      !['cast', 'coalesce'].includes(term.name) &&
      someTerm(term, isHole));
  const kinds = ['values', 'scan', 'project', 'filter'];
  return operatorsIn(plan).every(({ kind }) => kinds.includes(kind)) && !someTermOfPlan(plan, isBarred);
}

function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ColonnadeError) return undefined;
    throw error;
  }
}
