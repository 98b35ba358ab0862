// Changes some parts of a record, which its schema finds. The other parts are not visited, and are shared.
import { present } from '@colonnade/protocol';
import { z } from 'zod';

type Schema = z.core.$ZodType;
export type Fields = Record<string, unknown>;

/** It may be given a value that does not fit its schema, and leaves that for the check to find. */
export type Change<Context> = (value: unknown, context: Context) => unknown;

/** Gives the change for a part, from the change of the parts within it. Nothing stands for no change. */
export type Rule<Context> = (schema: Schema, within: Change<Context> | undefined) => Change<Context> | undefined;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Records share many of their parts, and every process makes these as it starts. */
const madeByRule = new WeakMap<object, WeakMap<Schema, unknown>>();

export function rewriter<Context>(schema: Schema, rule: Rule<Context>): Change<Context> | undefined {
  if (!madeByRule.has(rule)) madeByRule.set(rule, new WeakMap());
  const made = present(madeByRule.get(rule));
  if (!made.has(schema)) made.set(schema, rule(schema, changeWithin(schema, rule)));
  return made.get(schema) as Change<Context> | undefined;
}

function changeWithin<Context>(schema: Schema, rule: Rule<Context>): Change<Context> | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
    case 'nullable': {
      const change = rewriter(def.innerType, rule);
      return change && ((value, context) => (value === undefined || value === null ? value : change(value, context)));
    }
    case 'array': {
      const change = rewriter(def.element, rule);
      return (
        change && ((value, context) => (Array.isArray(value) ? value.map((item) => change(item, context)) : value))
      );
    }
    case 'object':
      return changeOfFields(def.shape, rule);
    case 'union':
      if (schema instanceof z.ZodDiscriminatedUnion) return changeOfOptions(schema, rule);
      return unchanged(def.options, rule);
    case 'tuple':
      return unchanged(def.items, rule);
    case 'record':
      return unchanged([def.valueType], rule);
    case 'string':
    case 'number':
    case 'boolean':
    case 'literal':
    case 'enum':
    case 'custom':
      return undefined;
    default:
      throw new Error(`a stored record cannot have a ${def.type}`);
  }
}

function changeOfFields<Context>(shape: z.core.$ZodShape, rule: Rule<Context>): Change<Context> | undefined {
  const changes = Object.entries(shape).flatMap(([name, field]) => {
    const change = rewriter(field, rule);
    return change ? [{ name, change }] : [];
  });
  if (changes.length === 0) return undefined;
  return (value, context) => {
    if (!isFields(value)) return value;
    const changed = { ...value };
    for (const { name, change } of changes) if (value[name] !== undefined) changed[name] = change(value[name], context);
    return changed;
  };
}

function changeOfOptions<Context>({ def }: z.ZodDiscriminatedUnion, rule: Rule<Context>): Change<Context> | undefined {
  const changes = new Map<unknown, Change<Context>>();
  for (const option of def.options) {
    const change = rewriter(option, rule);
    if (change) for (const tag of option._zod.propValues?.[def.discriminator] ?? []) changes.set(tag, change);
  }
  if (changes.size === 0) return undefined;
  return (value, context) => (isFields(value) && changes.get(value[def.discriminator])?.(value, context)) || value;
}

function unchanged<Context>(parts: readonly Schema[], rule: Rule<Context>): undefined {
  if (parts.some((part) => rewriter(part, rule)))
    throw new Error('an object id or a renamed field must be in objects, arrays and discriminated unions only');
}
